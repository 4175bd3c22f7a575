@echo off
rem Double-click this on Windows. It sets vocabgen up, starts it and opens its page.
setlocal
title vocabgen
rem Windows has a stand-in for python that only offers to install it, so each is tried first.
set "PYTHON="
python -c "" >nul 2>nul
if not errorlevel 1 set "PYTHON=python"
py -3 -c "" >nul 2>nul
if not errorlevel 1 set "PYTHON=py -3"
if not defined PYTHON goto missing
if not exist "%~dp0scripts\run" goto packed
%PYTHON% "%~dp0scripts\run" serve --open %*
if errorlevel 1 goto failed
exit /b 0

:missing
echo vocabgen needs Python. Install Python 3.13 from https://www.python.org/downloads/
echo and then double-click this file again.
goto failed

:packed
echo Keep this file in the vocabgen folder. If that is a ZIP file, choose Extract All first.

:failed
pause
exit /b 1

#!/bin/bash
# Double-click this on macOS. It sets vocabgen up, starts it and opens its page.

# The python3 that comes with macOS is too old, and may only offer to install Apple's tools.
for python in python3.13 python3.12 python3.11; do
    # pyenv leaves a command for each version, even one that is not switched on.
    if "$python" -c "" 2>/dev/null; then
        exec "$python" "$(dirname "$0")/scripts/run" serve --open "$@"
    fi
done
echo "vocabgen needs Python. Install Python 3.13 from https://www.python.org/downloads/"
echo "and then double-click this file again."
exit 1

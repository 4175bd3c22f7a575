"""Find the modules of a package, so that a new command, page or table needs no list edited."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def modules_of(package: str) -> dict[str, ModuleType]:
    """Import every module of a package, by its short name."""
    names = (found.name for found in iter_modules(import_module(package).__path__))
    return {name: import_module(f"{package}.{name}") for name in names}

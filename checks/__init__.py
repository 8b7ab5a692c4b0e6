"""Claims, the strategies that generate their cases, and the runner that decides them."""

import importlib.util as _util
import os.path as _path

import lazy_loader

_theory = _util.find_spec("theory")
_ours = _path.join(_path.dirname(__path__[0]), "theory", "__init__.py")  # noqa: PTH118, PTH120
if _theory and _theory.origin and _path.realpath(_theory.origin) != _path.realpath(_ours):
    raise ImportError(f"{_theory.origin} hides dispersion's own package `theory`; rename yours")

# The public names are listed in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

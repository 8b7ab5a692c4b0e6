import importlib
import itertools
import sys
import textwrap

import pytest

PRELUDE = """
import dataclasses, functools, itertools, math, operator, random, statistics
from decimal import Decimal
from fractions import Fraction
import numpy as np, pytest
"""
_names = itertools.count()


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Imports a source from a file of its own, beside any other files that are named."""
    monkeypatch.syspath_prepend(tmp_path)
    before = set(sys.modules)

    def load(source, **beside):
        name = f"mine_{next(_names)}"
        for file, text in {name: source, **beside}.items():
            path = tmp_path / f"{file.replace('__', '/')}.py"
            path.parent.mkdir(exist_ok=True)
            path.write_text(PRELUDE + textwrap.dedent(text))
        importlib.invalidate_caches()
        return importlib.import_module(name)

    yield load
    for name in set(sys.modules) - before:
        if str(tmp_path) in repr(sys.modules[name]):
            del sys.modules[name]

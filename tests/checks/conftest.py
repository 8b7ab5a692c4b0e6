import textwrap

import pytest

from checks.catalogue import load_claims

PREAMBLE = """\
import enum, math, os, time
from dataclasses import dataclass
from fractions import Fraction
import numpy as np
from hypothesis import assume, strategies as st
from checks import *
"""


@pytest.fixture
def claims_file(tmp_path, monkeypatch):
    """Writes a user's claim file into an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(source, name="my.py"):
        load_claims.cache_clear()
        path = tmp_path / name
        path.write_text(PREAMBLE + textwrap.dedent(source), encoding="utf-8")
        return path

    yield write
    load_claims.cache_clear()

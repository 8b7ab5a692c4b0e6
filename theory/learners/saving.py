"""A learner's state as JSON data, with every number exact."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any
from zlib import crc32

from theory.errors import InvalidInput
from theory.families import FAMILIES, family_of
from theory.formats import Format, rational_text, read_rational
from theory.numbers import Real, build, exact
from theory.piecewise import Utility

FORMAT = Format("dispersion-learner", "the state of a learner", version=2)
Builders = dict[str, Callable[..., Any]]


def state_of(kind: str, random: Random, **fields: Any) -> dict[str, Any]:
    state = {name: _encode(value) for name, value in fields.items()}
    return FORMAT.header | {"kind": kind} | state | {"random": list(random.getstate()[1])}


@contextmanager
def opened(kind: str, state: dict[str, Any]) -> Iterator[tuple[dict[str, Any], Random]]:
    """The fields and the generator of a state. Any failure in the block is a damaged state."""
    FORMAT.check(state)
    if state.get("kind") != kind:
        raise InvalidInput(f"this is the state of a {state.get('kind')} learner, not a {kind} one")
    try:
        random = Random()
        random.setstate((3, tuple(state["random"]), None))
        names = state.keys() - {"format", "version", "kind", "random"}
        builders = _builders()
        yield {name: _decode(builders, state[name]) for name in names}, random
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InvalidInput(f"the learner's state is damaged: {error!r}") from None


def _encode(value: Any) -> Any:
    """Floats and short integers stay as they are. Other rationals are text."""
    if (
        value is None
        or isinstance(value, float)
        or (isinstance(value, int) and abs(value) <= 2**53)
    ):
        return value
    if isinstance(value, bytes):
        return {"base64": b64encode(value).decode(), "crc32": crc32(value)}
    if hasattr(value, "tolist"):
        return _encode(value.tolist())
    if isinstance(value, list | tuple):
        return list(map(_encode, value))
    if isinstance(value, Utility):
        parts = [getattr(value, name) for name in value.__match_args__]
        return {type(value).__name__.lower(): _encode(parts)}
    if not isinstance(value, Fraction | int | Decimal | Real):
        family = family_of(value)
        return {family.name: _encode(family.parts(value))}
    number = exact(value)
    if not isinstance(number, Real):
        return rational_text(number)
    if number.op == "enclosed":
        raise InvalidInput("a number that is known only by enclosures cannot be saved")
    return {number.op: _encode(number.args)}


def _decode(builders: Builders, data: Any) -> Any:
    if isinstance(data, list):
        return list(map(partial(_decode, builders), data))
    if isinstance(data, str):
        return read_rational(data)
    if isinstance(data, dict) and "base64" in data:
        if crc32(content := b64decode(data["base64"])) != data["crc32"]:
            raise ValueError("a checksum does not match")
        return content
    if isinstance(data, dict):
        [(name, parts)] = data.items()
        return builders.get(name, partial(build, name))(*_decode(builders, parts))
    return data


def _builders() -> Builders:
    utilities: Builders = {kind.__name__.lower(): kind for kind in Utility.__subclasses__()}
    return {name: family.instance for name, family in FAMILIES.items()} | utilities

"""Large tables and JSON Lines files of knapsacks, parsed in blocks by Arrow and msgspec.

Only regular files of plain decimals are read here. Anything else is left to the other readers,
which give the same instances or name the fault. They read the top of the file too, and so settle
its layout.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
from pyarrow import compute, csv

from checks.readers.headings import KNAPSACK, Headings, knapsack_keys
from checks.readers.json_objects import is_json, objects
from checks.readers.knapsack_table import mark_of
from checks.readers.knapsack_text import starts_with_block
from checks.readers.limits import MAX_ITEMS
from checks.readers.options import Options
from checks.readers.recognising import family_of_object, family_of_text
from checks.readers.sources import Source
from checks.readers.tables import HEAD_CHARACTERS, Layout, find_layout, read_body
from checks.readers.totals import TOTAL_WORDS, labels_a_total, without_totals
from theory.errors import InvalidInput
from theory.families.knapsack.decimals import DecimalBatch, Decimals

_BLOCK_BYTES = 2**20


class _Irregular(Exception):
    """The file needs the other readers."""


class _Column:
    """Decimals that are gathered block by block. Byte arrays grow in place, without a copy."""

    def __init__(self) -> None:
        self._digits, self._exponents = bytearray(), bytearray()

    def append(self, part: Decimals) -> None:
        self._digits += part.digits.data
        self._exponents += part.exponents.data

    def gathered(self) -> Decimals:
        digits = np.frombuffer(self._digits, np.uint64)
        return Decimals(digits, np.frombuffer(self._exponents, np.int8))


def read_bulk(path: Path, family: str | None, options: Options) -> DecimalBatch | None:
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as stream:
        top = Source(path, stream.read(HEAD_CHARACTERS) + stream.readline())
    try:
        _require(top.text.strip() and "\0" not in top.text)
        read = _read_lines if is_json(top) else _read_table
        batch = read(top, family, options)
        _require(np.diff(batch.starts).max() <= MAX_ITEMS)
        return batch
    except (_Irregular, InvalidInput, OverflowError, pa.ArrowInvalid, msgspec.DecodeError):
        return None
    finally:
        pa.default_memory_pool().release_unused()


def _require(condition: object) -> None:
    if not condition:
        raise _Irregular


def _read_table(top: Source, family: str | None, options: Options) -> DecimalBatch:
    _require((family or family_of_text(top, options)) == "knapsack" and not starts_with_block(top))
    layout = find_layout(top, Headings(KNAPSACK, ["value", "size"], options), options)
    table = read_body(top, layout)
    _require("round" in table.cells and (options.capacity is not None or "capacity" in table.cells))
    mark = mark_of(table, options)
    without_totals(
        table, mark, replace(options, totals="keep" if options.totals == "keep" else None)
    )
    _require(mark)
    # Beside semicolons, a point that the top has not shown to be a decimal one might not be.
    pointed = any("." in cell for role in ("value", "size") for cell in table.cells[role])
    comma = mark == "comma" or (layout.delimiter == ";" and not (options.decimal or pointed))
    others = [key for key in layout.keys if key not in ("value", "size", "capacity")]
    filled = [key for key in others if all(map(str.strip, table.cells[key]))]

    values, sizes, labels, lengths, limits = _Column(), _Column(), [], [], []
    for block in _blocks(top.path, layout, (table.at(0).line or 1) - 1):
        values.append(_decimals(block["value"], comma))
        sizes.append(_decimals(block["size"], comma))
        # Neighbouring rows with one label and one text for the capacity are a run.
        keys = ["round"] if options.capacity is not None else ["round", "capacity"]
        changes = [compute.not_equal(block[key][1:], block[key][:-1]) for key in keys]
        starts = np.flatnonzero(np.append(True, np.any(list(map(_flags, changes)), axis=0)))
        lengths.append(np.diff(starts, append=len(block)))
        labels.append(_trimmed(block["round"].take(starts)))
        limits.append(_trimmed(block[keys[-1]].take(starts)))
        for key in others if options.totals != "keep" else []:
            _check_labels(labels[-1] if key == "round" else block[key], key in filled)
    rounds = compute.dictionary_encode(pa.concat_arrays(labels))  # in order of first appearance
    _require(compute.min(compute.binary_length(rounds.dictionary)).as_py())
    round_of, length = rounds.indices.to_numpy(), np.concatenate(lengths)
    if options.capacity is None:
        capacities = _stated(pa.concat_arrays(limits), round_of, length, comma)
    else:
        capacities = _given(options, len(rounds.dictionary))
    columns = [values.gathered(), sizes.gathered()]
    last = [column[-1000:].near() for column in columns]
    _require(options.totals == "keep" or not all(x[-1] >= x[:-1].sum() / 3 for x in last))
    if (np.diff(round_of) < 0).any():
        order = np.argsort(np.repeat(round_of, length), kind="stable")
        columns = [column[order] for column in columns]
    starts = np.append(0, np.bincount(round_of, length).cumsum()).astype(np.int64)
    return DecimalBatch(columns[0], columns[1], capacities, starts)


def _blocks(path: Path, layout: Layout, skipped_lines: int) -> Iterator[Any]:
    for block in csv.open_csv(
        pa.input_stream(path, compression=None),
        csv.ReadOptions(column_names=layout.keys, skip_rows=skipped_lines, block_size=_BLOCK_BYTES),
        csv.ParseOptions(delimiter=layout.delimiter),
        csv.ConvertOptions(column_types=dict.fromkeys(layout.keys, pa.string()), check_utf8=False),
    ):
        if not compute.min(compute.binary_length(block["value"])).as_py():  # drop empty rows
            lengths = [compute.binary_length(column).to_numpy() for column in block.columns]
            block = block.filter(np.any(lengths, axis=0))
        for key in set(layout.keys) - {"value", "size"}:  # an open quote may have swallowed rows
            _require(not any(end in _bytes(block[key]) for end in (b"\n", b"\r")))
        if len(block):
            yield block


def _check_labels(cells: Any, filled: bool) -> None:
    """No cell may label a total, or be the first empty one of its column, as a subtotal's is."""
    _require(not filled or compute.min(compute.binary_length(_trimmed(cells))).as_py())
    if any(word.encode() in _bytes(cells).lower() for word in TOTAL_WORDS):
        texts = compute.unique(cells).cast(pa.binary()).to_pylist()
        _require(not any(labels_a_total(text.decode(errors="replace")) for text in texts))


def _stated(texts: Any, round_of: Any, lengths: Any, comma: bool) -> Decimals:
    """Each round's capacity, from the text on each of its runs of rows."""
    runs = np.flatnonzero(compute.binary_length(texts).to_numpy())
    numbers, rounds = _decimals(texts.take(runs), comma), int(round_of.max()) + 1
    if lengths[runs].sum() == 1:
        return numbers[np.zeros(rounds, int)]
    chosen = np.full(rounds, -1)
    chosen[round_of[runs]] = np.arange(len(runs))
    _require(chosen.min() >= 0 and not numbers[chosen[round_of[runs]]].differ(numbers).any())
    return numbers[chosen]


def _given(options: Options, rounds: int) -> Decimals:
    _require(isinstance(options.capacity, int | Decimal))
    return _decimals(pa.array([str(options.capacity)]))[np.zeros(rounds, int)]


def _read_lines(top: Source, family: str | None, options: Options) -> DecimalBatch:
    _, first = next(objects(top))
    keys = knapsack_keys(tuple(first), options)
    _require((family or family_of_object(first, options)) == "knapsack" and keys)
    _require(options.capacity is not None or "capacity" in keys)
    names = {key: f"other{index}" for index, key in enumerate(first)}
    names |= {key: role for role, key in keys.items()}
    fields = [(name, msgspec.Raw) for name in names.values()]
    renamed = {name: key for key, name in names.items()}
    line = msgspec.defstruct("Line", fields, rename=renamed, forbid_unknown_fields=True, gc=False)
    decoder = msgspec.json.Decoder(line)

    values, sizes, capacities, lengths = _Column(), _Column(), _Column(), []
    with top.path.open("rb") as stream:
        while text := stream.read(_BLOCK_BYTES) + stream.readline():
            lines: list[Any] = decoder.decode_lines(text.removeprefix(b"\xef\xbb\xbf"))
            if not lines:
                continue
            if text.count(b":") != len(lines) * len(names):
                for key in keys.values():  # of a repeated key, msgspec would keep the last
                    _require(text.count(msgspec.json.encode(key)) == len(lines))
            listed = _lists([each.value for each in lines]), _lists([each.size for each in lines])
            _require(listed[0].offsets.equals(listed[1].offsets))
            lengths.append(np.diff(listed[0].offsets.to_numpy()))
            values.append(_decimals(listed[0].values))
            sizes.append(_decimals(listed[1].values))
            if options.capacity is None:
                capacities.append(_decimals(_texts([each.capacity for each in lines])))
    starts = np.append(0, np.concatenate(lengths).cumsum())
    limits = capacities.gathered() or _given(options, len(starts) - 1)
    return DecimalBatch(values.gathered(), sizes.gathered(), limits, starts)


def _texts(raws: list[msgspec.Raw]) -> Any:
    ends = np.fromiter(map(len, raws), np.int32, len(raws)).cumsum(dtype=np.int32)
    offsets = pa.py_buffer(np.append(np.int32(0), ends))
    return pa.StringArray.from_buffers(len(raws), offsets, pa.py_buffer(b"".join(raws)))


def _lists(raws: list[msgspec.Raw]) -> Any:
    """The texts of the entries of JSON lists."""
    texts = _texts(raws)
    _require(compute.all(compute.starts_with(texts, "[")).as_py())
    inner = compute.binary_slice(texts.view(pa.binary()), 1, -1).view(pa.string())
    return compute.split_pattern(inner, ",")


def _decimals(texts: Any, comma: bool = False) -> Decimals:
    """Numbers such as 12, 0.25 or 1e-05, of at most 19 digits."""
    content, mark = _bytes(texts), "," if comma else "."
    if b" " in content:
        texts = _trimmed(texts)
    exponents = np.zeros(len(texts), np.int64)
    if b"e" in content or b"E" in content:
        texts = compute.ascii_lower(texts)
        marked = compute.greater_equal(compute.find_substring(texts, "e"), 0)
        parts = compute.split_pattern(texts.filter(marked), "e", max_splits=1)
        powers = compute.list_element(parts, 1)
        _require(compute.all(compute.match_substring_regex(powers, r"^[+-]?[0-9]+$")).as_py() != 0)
        exponents[_flags(marked)] = compute.ascii_ltrim(powers, "+").cast(pa.int16()).to_numpy()
        texts = compute.replace_with_mask(texts, marked, compute.list_element(parts, 0))
    if mark.encode() in content:
        point = compute.find_substring(texts, mark).to_numpy()
        exponents -= np.where(point < 0, 0, compute.binary_length(texts).to_numpy() - point - 1)
        texts = compute.replace_substring(texts, mark, "", max_replacements=1)
    _require(compute.all(compute.ascii_is_decimal(texts)).as_py())
    return Decimals.of(texts.cast(pa.uint64()).to_numpy(), exponents)


def _trimmed(texts: Any) -> Any:
    return compute.ascii_trim_whitespace(texts)


def _bytes(texts: Any) -> bytes:
    return bytes(texts.buffers()[2] or b"")


def _flags(booleans: Any) -> Any:
    return booleans.to_numpy(zero_copy_only=False)

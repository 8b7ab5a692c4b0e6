"""A stored counterexample: versioned JSON with exact numbers. Reading one runs no code from it."""

from __future__ import annotations

import contextlib
import inspect
import json
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from types import FunctionType
from typing import Any

from checks.language.declaration import Case, Claim
from checks.language.statistics import Trial
from checks.storage.definitions import definitions
from checks.storage.encoding import decode, encode, is_record, type_name
from checks.storage.files import write_atomically
from theory.errors import InvalidInput
from theory.formats import Format

FORMAT = Format("dispersion-witness", "a witness file")
FROM_A_MODEL = "from a model"
_LARGEST_SCALE = 1000


@dataclass(frozen=True)
class Witness:
    claim: str
    arguments: dict[str, Any]  # encoded
    trial: tuple[int, int] | None = None  # the seed and scale of a statistical claim's sample
    choices: tuple[Any, ...] | None = None  # from which the strategies built the case
    shrunk: bool = True  # False in the copy that is saved before shrinking starts
    # The cases that it took to find: None until it is saved, and 0 if its file is silent.
    cases: int | None = field(default=None, compare=False)

    @property
    def is_from_a_model(self) -> bool:
        """Whether the prover found it. Its other choices are then the prover's own."""
        return self.choices is not None and self.choices[:1] == (FROM_A_MODEL,)

    def case(self, claim: Claim) -> Case:
        """The claim's arguments, built afresh."""
        registry = _registry(claim)
        try:
            case = {name: decode(data, registry) for name, data in self.arguments.items()}
            if self.trial:
                case["trial"] = Trial(*self.trial)
            inspect.signature(claim.check).bind(**case)
        except Exception as error:  # a user's dataclass may refuse its fields with any exception
            raise InvalidInput(f"the case does not fit {claim.id}: {error}") from error
        return case

    def save(self, path: Path) -> None:
        write_atomically(path, self.as_json())

    def as_json(self) -> str:
        head = FORMAT.header | {"claim": self.claim}
        if self.trial:
            head["trial"] = {"seed": self.trial[0], "scale": self.trial[1]}
        if self.cases:
            head["cases"] = self.cases
        if not self.shrunk:
            head["shrunk"] = False
        if self.choices is not None:
            head["choices"] = encode(list(self.choices))
        lines = [f"  {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
        case = [
            f"    {json.dumps(key)}: {json.dumps(data)}" for key, data in self.arguments.items()
        ]
        return "\n".join(["{", *lines, '  "case": {', ",\n".join(case), "  }\n}\n"])

    @staticmethod
    def load(path: Path) -> Witness:
        try:
            document = json.loads(path.read_bytes())
        except json.JSONDecodeError as error:
            raise InvalidInput(f"{path}:{error.lineno}: not JSON: {error.msg}") from None
        except (ValueError, RecursionError) as error:
            raise InvalidInput(f"{path}: not JSON: {error}") from None
        FORMAT.check(document, str(path))
        shrunk = document.get("shrunk") is not False
        cases = count if type(count := document.get("cases")) is int and count > 0 else 0
        choices = None
        with contextlib.suppress(Exception):  # the case stands without them
            choices = tuple(decode(list(document["choices"]), {}))
        match {"trial": None} | document:
            case {"claim": str(id), "case": dict(case), "trial": trial}:
                match trial:
                    case None:
                        return Witness(id, case, None, choices, shrunk, cases)
                    case {"seed": int(seed), "scale": int(scale)}:
                        if seed >= 0 and 0 < scale <= _LARGEST_SCALE:
                            return Witness(id, case, (seed, scale), choices, shrunk, cases)
        raise InvalidInput(f"{path}: the witness lacks a valid claim, case or trial")


def witness_path(folder: Path, claim_id: str) -> Path:
    return folder / "witnesses" / f"{claim_id}.json"


def stored_witness(folder: Path, claim_id: str) -> Witness | None:
    """A witness from an earlier run. One that is missing or damaged is searched for again."""
    with contextlib.suppress(FileNotFoundError, InvalidInput):
        witness = Witness.load(witness_path(folder, claim_id))
        return witness if witness.claim == claim_id else None
    return None


def _registry(claim: Claim) -> dict[str, Any]:
    """What the claim's file and the loaded modules beside it define, and the records it imports."""
    folder = f"{claim.file.parent}{os.sep}"
    loaded = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    beside = [
        names
        for names in loaded
        if (file := str(names.get("__file__"))).startswith(folder)
        and "site-packages" not in file.removeprefix(folder)
    ]
    imported = {type_name(kind): kind for kind in claim.namespace.values() if is_record(kind)}
    reached = {type_name(each): each for each in reversed(definitions(claim))}
    return (
        reached
        | imported
        | {
            type_name(value): value
            for names in [*beside, claim.namespace]
            for value in names.values()
            if isinstance(value, FunctionType | type) and value.__module__ == names.get("__name__")
        }
    )

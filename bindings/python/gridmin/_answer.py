"""What a call gives back."""

from __future__ import annotations

import base64
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from ._files import Files
from ._request import call


class Answer:
    """The fields of the command's JSON, as attributes. A notebook shows its picture."""

    def __init__(self, fields: dict[str, Any], svg: str | None = None) -> None:
        self._fields = fields
        self._svg = svg

    def to_dict(self) -> dict[str, Any]:
        """The JSON itself."""
        return self._fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self.to_dict():
            raise AttributeError(f"this answer has no {name!r}")
        return self.to_dict()[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.to_dict()})

    def __repr__(self) -> str:
        brief = {
            name: it
            for name, it in self.to_dict().items()
            if len(repr(it)) <= 24 and it != []
        }
        return (
            f"Answer({', '.join(f'{name}={value!r}' for name, value in brief.items())})"
        )

    def _repr_svg_(self) -> str | None:
        return self._svg


@dataclass(frozen=True)
class Verdict:
    """What replaying an answer found. It is true if the answer is valid; a replay cannot confirm a minimum."""

    valid: bool
    reason: str

    def __bool__(self) -> bool:
        return self.valid


def ask(
    route: str,
    fields: Mapping[str, Any],
    *,
    draws: bool = False,
    inputs: Collection[str] = (),
) -> Answer:
    """Carries out a route. A field that asks for a file may name one to write, as its flag does."""
    files = Files(fields, inputs)
    if draws:
        files.fields.setdefault("image", "svg")

    def finish(reply: bytes) -> Answer:
        answer = json.loads(reply)
        png = answer.pop("image_base64", None)
        files.save(
            {
                it: base64.b64decode(png)
                if it == "image" and png
                else answer[it].encode()
                for it in files.wanted
            }
        )
        return Answer(answer, answer.pop("image", None))

    return call(files, lambda it: it.answer(route), finish, depth=4)


def replay(route: str, answer: Any, fields: Mapping[str, Any]) -> Verdict:
    if isinstance(answer, Answer):
        answer = answer.to_dict()
    if isinstance(answer, dict):
        answer = json.dumps(answer)
    files = Files({**fields, "answer": answer})
    verdict = call(files, lambda it: it.answer(route), json.loads, depth=4)
    return Verdict(verdict["valid"], verdict["reason"])

"""Lights Out and its variants. In an array of states, a hole is 255 or a masked cell."""

from __future__ import annotations

import json
import os
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from . import _native
from ._answer import Answer, Verdict, ask, replay
from ._errors import InputError
from ._files import Files
from ._request import DIGITS, HOLE, File, Grid, Searching, call

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

__all__ = ["Solution", "analyze", "check", "generate", "solve", "solve_pack"]


class _Rules(TypedDict, total=False):
    states: int
    wrap: bool
    symbols: str | None
    pattern: Grid | None
    """plus, x, king, knight, row-col, hex, or a grid of amounts."""
    target: Grid | None
    """off, on, same, or a second board."""
    wiring: File | None
    buttons: Grid | None
    stops: bool
    """Dials do not wrap."""
    lit_only: bool
    """Only a lit cell can be pressed."""


class _Checking(_Rules, total=False):
    level: int | None
    """Chooses one level of a pack, from 1."""


class _SolvingAll(_Rules, Searching, total=False):
    pass


class _Drawing(_Rules, Searching, total=False):
    image: str | os.PathLike[str]
    """Saves the picture as .svg or .png."""


class _Solving(_Drawing, _Checking, total=False):
    pass


class _Generating(_Drawing, total=False):
    on: Grid | None
    holes: float
    all_lit: bool
    unsolvable: bool
    presses: int | str | tuple[int, int] | None
    symmetric: bool
    order: str | None
    """presses, solutions, chasing or hidden, or several with commas."""


class _Analyzing(_Rules, total=False):
    size: int | str | tuple[int, int] | None
    quiet_patterns: bool
    image: str | os.PathLike[str]


class Solution(Answer):
    """The fewest presses, or a proof that there are none.

    Where order matters, `moves` has the presses in order, and `value` is None if the search
    was stopped before it had an answer.
    """

    def __init__(self, solved: _native.Solved) -> None:
        self._solved = solved
        self.status, value, self.bound, self.reason = solved.outcome()
        self.value: Any = None if self.status == "stopped" and value < 0 else value

    @property
    def moves(self) -> list[str] | None:
        """With `stops` or `lit_only`, each press as a button's name, or as "ROW,COL" from 1."""
        return self._json.get("moves")

    @cached_property
    def presses(self) -> NDArray[numpy.uint8] | None:
        """How often to press each button; a hole has 0. Wired buttons stand in one row."""
        return None if self.status == "unsolvable" else self._cells()

    @cached_property
    def witness(self) -> NDArray[numpy.uint8] | None:
        """A weight for each light, such that no press changes their weighted sum."""
        return self._cells() if self.status == "unsolvable" else None

    def to_dict(self) -> dict[str, Any]:
        return self._json

    @cached_property
    def _json(self) -> dict[str, Any]:
        return dict(json.loads(self._solved.json()))

    def _cells(self) -> NDArray[numpy.uint8] | None:
        import numpy

        shape = self._solved.shape()
        if shape is None:
            return None
        flat = self._solved.cells()
        cells = numpy.frombuffer(flat, numpy.uint8).reshape(shape)
        if HOLE in flat:
            cells[cells == HOLE] = 0
        return cells

    def _repr_svg_(self) -> str:
        return self._solved.picture(is_png=False).decode()


def solve(board: Grid, **options: Unpack[_Solving]) -> Solution:
    """Finds the fewest presses. `time_limit` gives the best so far, with a proven bound."""
    files = Files({**options, "input": board})
    is_png = files.fields.pop("image", None) == "png"

    def finish(levels: list[_native.Solved]) -> Solution:
        if len(levels) > 1:
            raise InputError(
                f"this is a pack of {len(levels)} levels: give a level, or call solve_pack",
                file="input",
            )
        files.save({field: levels[0].picture(is_png) for field in files.wanted})
        return Solution(levels[0])

    return call(files, _native.Call.solve_lights, finish)


def solve_pack(pack: File, **options: Unpack[_SolvingAll]) -> list[Solution]:
    """Solves each level of a pack that the command's `generate` wrote. `time_limit` is for them all."""
    return call(
        Files({**options, "input": pack}),
        _native.Call.solve_lights,
        lambda levels: [Solution(solved) for solved in levels],
    )


def check(
    board: Grid, answer: Answer | dict[str, Any] | File, **options: Unpack[_Checking]
) -> Verdict:
    """Replays an answer by the plain rules."""
    return replay("lights/check", answer, {**options, "input": board})


def generate(
    size: int | str | tuple[int, int] | None = None,
    *,
    count: int | None = None,
    **options: Unpack[_Generating],
) -> Answer:
    """Makes `count` seeded `levels`. The first one's `board`, `presses` and `value` are attributes too."""
    answer = ask(
        "lights/generate",
        {**options, "size": size, "count": count},
    )
    levels = [
        Answer(
            level
            | {
                "board": _array(level["board"], HOLE, options.get("symbols")),
                "presses": _array(level.get("presses"), 0),
            }
        )
        for level in answer.levels
    ]
    return Answer({**levels[0].to_dict(), "levels": levels}, answer._repr_svg_())


def analyze(board: Grid | None = None, **options: Unpack[_Analyzing]) -> Answer:
    """What is true of every board of a shape, or of a `size`: its `nullity` and number of `solutions`."""
    return ask("lights/analyze", {**options, "input": board})


def _array(
    rows: list[str] | None, hole: int, symbols: str | None = None
) -> NDArray[numpy.uint8] | None:
    import numpy

    if rows is None:
        return None
    states = {ord(symbol): state for state, symbol in enumerate(symbols or DIGITS)}
    cells = "".join(rows).translate({ord("_"): hole} | states)
    flat = numpy.frombuffer(bytearray(cells, "latin-1"), numpy.uint8)
    return flat.reshape(len(rows), -1)

"""Cameras on a floor plan. An array holds the judge's digits: 0 floor, 6 wall, 1 to 5 cameras."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypedDict, Unpack

from ._answer import Answer, Verdict, ask, replay
from ._matrix import with_matrix
from ._request import File, Grid, Searching

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = ["check", "generate", "place", "solve", "trace"]


class _Sparse(Protocol):
    def tocsr(self) -> Any: ...


class _Reading(TypedDict, total=False):
    threshold: int | None
    cell: int | None
    scale: float | str | None
    map_image: File | None


class _Plan(_Reading, total=False):
    cameras: File | None
    """A camera list."""
    weights: Grid | None
    need: float | str | None
    headings: int | None
    height_m: float | str | None
    """Of a site's cameras and mounts that give none. A length may have a unit, as in "9ft"."""
    flat: bool | None
    feet: bool | None


class _Goal(_Plan, total=False):
    meet: bool
    """The least cost that meets every zone's `cover`."""
    count: int | None
    budget: float | None
    cover: float | None
    models: File | None
    mounts: Grid | None
    """A list of mounts; or with a matrix, each camera's mount as a whole number."""
    matrix: Grid | _Sparse | None
    """A row for each point and a column for each camera. `weights` then has a number for each point."""
    costs: ArrayLike | None
    """With a matrix, one for each camera."""
    fov: float | tuple[float, float] | str | None
    vfov: float | None
    range: float | None
    range_m: float | str | None
    pixels: float | None
    spacing: float | str | None


class _Solving(_Plan, Searching, total=False):
    image: str | os.PathLike[str] | None
    """Saves the picture as .svg or .png. `None` spares drawing one for a notebook."""
    report: bool | str | os.PathLike[str]
    """A file to write, or `True` for an attribute with its text. So for `aims`, `site` and `parts`."""
    aims: bool | str | os.PathLike[str]
    site: bool | str | os.PathLike[str]
    parts: bool | str | os.PathLike[str]
    views: bool
    """Gives `views`: what each camera sees, as SVG."""


class _Placing(_Solving, _Goal, total=False):
    curve: bool
    savings: bool
    """Gives `savings`: what each zone's requirement adds to the price."""
    plot: bool | str | os.PathLike[str]
    """The curve as SVG: a file to write, or `True` for an attribute."""


class _Tracing(TypedDict, total=False):
    page: int | None
    layers: str | list[str] | None
    scale: float | str | None
    paper_scale: str | float | None
    units: Literal["mm", "cm", "m", "in", "ft"] | None
    width_m: float | str | None
    cell_m: float | str | None
    crop: str | Sequence[float | str] | None
    outside: bool
    zones: str | list[str] | None
    private: str | list[str] | None
    site: File | None
    level: str | None
    elevation_m: float | str | None
    image: str | os.PathLike[str] | None


class _Generating(_Reading, total=False):
    on: Grid | None
    seed: int
    walls: float | None
    count: int | None
    types: list[int] | None
    fov: float | None
    range: float | None
    headings: int | None


def solve(plan: Grid, **options: Unpack[_Solving]) -> Answer:
    """Aims the plan's cameras. `time_limit` gives the best so far, with a proven bound."""
    return ask("cameras/solve", {**options, "input": plan}, draws=True)


def place(plan: Grid | None = None, **options: Unpack[_Placing]) -> Answer:
    """Chooses cameras and mounts to `meet` the requirements, or for a `count`, a `budget` or a `cover`, on a plan or a `matrix`."""
    return ask(
        "cameras/place", {**with_matrix(options), "input": plan}, draws=plan is not None
    )


def check(
    plan: Grid | None, answer: Answer | dict[str, Any] | File, **options: Unpack[_Goal]
) -> Verdict:
    """Replays an answer by the plain rules. Give it the options that the answer was found with."""
    return replay("cameras/check", answer, {**with_matrix(options), "input": plan})


def trace(drawing: File, **options: Unpack[_Tracing]) -> Answer:
    """A first guess at a drawing's walls and floor. Its `site` is GeoJSON text, and a plan for `place`."""
    answer = ask(
        "cameras/trace", {**options, "input": drawing}, draws=True, inputs={"site"}
    )
    answer.to_dict()["site"] = json.dumps(answer.site, ensure_ascii=False)
    return answer


def generate(
    size: str | tuple[int, int] | None = None, **options: Unpack[_Generating]
) -> Answer:
    """Makes a seeded `plan`, as an array. Cones come as `cameras`, the text of a list."""
    import numpy

    answer = ask("cameras/generate", {**options, "size": size})
    digits = numpy.frombuffer("".join(answer.plan).encode(), numpy.uint8) - ord("0")
    answer.to_dict()["plan"] = digits.reshape(len(answer.plan), -1)
    return answer

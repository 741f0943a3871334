"""Keyword arguments as a request's fields."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeVar

from . import _native
from ._errors import InputError, error_from, warning_from
from ._files import Files

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

File: TypeAlias = "str | bytes | os.PathLike[str]"
"""A file's text or bytes, or its `Path`."""
Grid: TypeAlias = "File | ArrayLike"
T = TypeVar("T")
U = TypeVar("U")

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
HOLE = 255
FILES = {
    "input",
    "answer",
    "buttons",
    "cameras",
    "map_image",
    "matrix",
    "models",
    "mounts",
    "on",
}
FILES |= {"pattern", "target", "weights", "wiring"}
# These cross as buffers. The other grids are small, and cross as text.
BUFFERS = {"input", "weights"}


class Searching(TypedDict, total=False):
    time_limit: float | None
    """In seconds. The answer is then the best so far, with a proven bound."""
    memory_limit: float | None
    """In mebibytes."""
    threads: int | None
    seed: int | None
    """Varies the search's random choices."""


def call(
    files: Files,
    method: Callable[[_native.Call], tuple[T, str, KeyboardInterrupt | None]],
    finish: Callable[[T], U],
    depth: int = 3,
) -> U:
    """Runs `method` on the fields, and makes an answer of its result. The notes become warnings, blamed `depth` frames up."""
    answer = None
    try:
        result, notes, interrupt = method(native_call(files))
        answer = finish(result)
        if interrupt:
            raise interrupt
    except _native.Refused as refusal:
        fault = json.loads(refusal.args[0])["error"]
        text = files.fields.get(fault["field"])
        if isinstance(text, str) and os.path.isfile(text):
            fault["help"] = f"a string is read as text, so pass Path({text!r})"
            fault["settings"] = []
        raise error_from(fault) from None
    except KeyboardInterrupt as stop:
        vars(stop)["answer"] = answer
        raise
    for note in json.loads(notes):
        warnings.warn(warning_from(note), stacklevel=depth)
    return answer


def native_call(files: Files) -> _native.Call:
    values, contents, grids = {}, [], []
    for name, value in files.fields.items():
        if value is None or (name not in FILES and name not in files.inputs):
            values[name] = value
        elif isinstance(value, os.PathLike):
            contents.append((name, os.fspath(value), files.read(name, Path(value))))
        elif isinstance(value, str | bytes):
            contents.append(
                (name, name, value.encode() if isinstance(value, str) else value)
            )
        elif name in BUFFERS and not is_lines(value):
            grids.append((name, cells(name, value)))
        else:
            # A board crosses as its states, but text is read by its symbols.
            symbols = files.fields.get("symbols") if name in {"target", "on"} else None
            contents.append((name, name, as_text(name, value, symbols).encode()))
    try:
        body = json.dumps(values, allow_nan=False, default=plain) if values else "{}"
    except ValueError:
        raise InputError(
            "a number is not finite; leave the argument out for no limit"
        ) from None
    return _native.Call(body, contents, grids, files.open if files.folder else None)


def plain(value: Any) -> Any:
    """numpy's scalars and arrays, as JSON has them."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"{type(value).__name__} is not a number, a string or a list")
    return value.tolist()


def is_lines(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(
        isinstance(line, str) for line in value
    )


def as_text(name: str, value: Any, symbols: str | None) -> str:
    if is_lines(value):
        return "\n".join(value)
    digits = dict(enumerate(symbols or DIGITS)) | {HOLE: "_"}
    grid = cells(name, value)
    try:
        rows = ["".join(digits[cell] for cell in row) for row in grid.tolist()]
    except KeyError as cell:
        raise InputError(f"{name}: {cell} is too large for a cell", file=name) from None
    # The size comes first, so that a narrow row cannot pass for it.
    return "\n".join(["{} {}".format(*grid.shape), *rows])


def cells(name: str, value: Any) -> Any:
    """A contiguous array of bytes. A masked cell is a hole, or weighs nothing."""
    import numpy  # Not at the top, where it would slow the command's start.

    try:
        array = numpy.asanyarray(value)
    except ValueError:
        raise InputError(f"{name}: the rows differ in length", file=name) from None
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        found = f"{array.ndim} dimensions of {array.dtype}"
        raise InputError(
            f"{name}: a grid has rows and columns of whole numbers, not {found}",
            file=name,
        )
    if hasattr(array, "mask"):
        masked = numpy.uint8(0 if name == "weights" else HOLE)
        known = cells(name, numpy.ma.filled(array, 0))
        return numpy.where(array.mask, masked, known).copy()
    if array.dtype.kind in "bu" and array.itemsize == 1:
        return numpy.ascontiguousarray(array).view(numpy.uint8)
    narrow = numpy.empty(array.shape, numpy.uint8)
    # In blocks that stay in the cache between narrowing and checking.
    step = max(1, 32768 // max(1, array.shape[1]))
    for top in range(0, len(array), step):
        block, wide = narrow[top : top + step], array[top : top + step]
        if wide.dtype.kind == "f":
            block[:] = numpy.nan_to_num(wide).clip(0, 255)
        else:
            block[:] = wide
            if 0 <= numpy.bitwise_or.reduce(wide, axis=None) <= 255:
                continue
        for row, col in numpy.argwhere(block != wide)[:1]:
            fault = f"{wide[row, col]} at [{top + row}, {col}] is not a whole number from 0 to 255"
            raise InputError(f"{name}: {fault}", file=name)
    return narrow

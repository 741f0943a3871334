"""A visibility matrix from SciPy or numpy, as a request's fields."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from ._errors import InputError

# The arguments that are a number for each point or camera, and their fields.
NUMBERS = {"costs": "costs", "weights": "point_weights", "mounts": "camera_mounts"}


def with_matrix(options: Mapping[str, Any]) -> dict[str, Any]:
    fields = dict(options)
    matrix = fields.get("matrix")
    if matrix is None:
        return fields
    if not isinstance(matrix, str | bytes | os.PathLike):
        fields["matrix"] = as_text(matrix)
    for name, field in NUMBERS.items():
        fields[field] = fields.pop(name, None)
    return fields


def as_text(matrix: Any) -> str:
    """In OR-Library's format, with every cost 1."""
    import numpy

    is_sparse = hasattr(matrix, "tocsr")
    try:
        matrix = matrix if is_sparse else numpy.asarray(numpy.ma.filled(matrix, 0))
    except ValueError:
        raise InputError("matrix: the rows differ in length", file="matrix") from None
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        found = f"{matrix.ndim} dimensions of {matrix.dtype}"
        wanted = "a row for each point and a column for each camera"
        raise InputError(f"matrix: it needs {wanted}, not {found}", file="matrix")
    if is_sparse:
        matrix = matrix.tocsr(copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        starts, seers, entries = matrix.indptr, matrix.indices, matrix.data
    else:
        rows, seers = matrix.nonzero()
        starts = rows.searchsorted(numpy.arange(len(matrix) + 1))
        entries = matrix[rows, seers]
    # Distances or probabilities would otherwise all pass for "seen".
    for at in numpy.flatnonzero(entries != 1)[:1]:
        place = f"[{starts.searchsorted(at, 'right') - 1}, {seers[at]}]"
        fault = f"{entries[at]} at {place} is neither 0 nor 1"
        raise InputError(f"matrix: {fault}", file="matrix")
    words = numpy.insert(seers.astype(numpy.int64) + 1, starts[:-1], numpy.diff(starts))
    blocks = (words[at : at + 65536].tolist() for at in range(0, len(words), 65536))
    points, cameras = matrix.shape
    # One line, so that its layout cannot suggest another format.
    head: str = f"{points} {cameras} " + "1 " * cameras
    return head + " ".join(" ".join(map(str, block)) for block in blocks)

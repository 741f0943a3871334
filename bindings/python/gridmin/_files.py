"""The files of one call. No output replaces an input or another output, and each is written whole."""

from __future__ import annotations

import os
import secrets
import shutil
import sys
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from ._errors import InputError

# The endings that each output may have. `aims` takes any that promises no other format.
ENDINGS = {
    "image": (".svg", ".png"),
    "plot": (".svg",),
    "report": (".html", ".htm"),
    "parts": (".csv",),
    "site": (".geojson", ".json"),
    "aims": (),
}
NOT_CSV = ".xlsx .xlsm .xlsb .xls .ods .numbers .json .pdf .svg .png .jpg .jpeg"
# The one input that an output gives back whole.
MAY_REPLACE = {"aims": "cameras", "site": "input"}


class Files:
    """Takes the outputs from among a call's fields, and asks for their contents in their place."""

    def __init__(self, fields: Mapping[str, Any], inputs: Collection[str] = ()) -> None:
        self.fields = dict(fields)
        self.inputs = inputs
        """Fields that are read here, though elsewhere they are outputs."""
        self._outputs: dict[str, tuple[str, Path]] = {}
        plan = fields.get("site" if "site" in inputs else "input")
        self.folder = Path(plan).parent if isinstance(plan, os.PathLike) else None
        """Where the files that the input names are. Text has no folder, and so opens nothing."""
        named = [it for it in ENDINGS if isinstance(fields.get(it), str | os.PathLike)]
        for keyword, path in [
            (it, Path(self.fields.pop(it))) for it in named if it not in inputs
        ]:
            self._ask(keyword, path)

    def _ask(self, keyword: str, path: Path) -> None:
        ending = path.suffix.lower()
        field = "site" if keyword == "aims" and ending == ".geojson" else keyword
        if field in self._outputs:
            raise refusal(keyword, "`site` writes the site already")
        if ENDINGS[field] and ending not in ENDINGS[field]:
            endings = " or ".join(ENDINGS[field])
            raise refusal(keyword, f"end the file's name in {endings}")
        if field == "aims" and ending in NOT_CSV.split():
            raise refusal(
                keyword, "end the file's name in .csv, or .geojson for a site"
            )
        for other, earlier in self._outputs.values():
            if is_same(earlier, path):
                raise refusal(keyword, f"{path} is the file of `{other}` too")
        ensure_writable(keyword, path)
        self._outputs[field] = keyword, path
        self.fields[field] = ending[1:] if field == "image" else True
        # From another folder, the paths of its drawings would lead nowhere.
        if field == "site" and self.folder and not is_same(self.folder, path.parent):
            self.fields["embed"] = True

    def read(self, field: str | None, path: Path) -> bytes:
        for output, (keyword, target) in self._outputs.items():
            may_replace = field is not None and MAY_REPLACE.get(output) == field
            if is_same(target, path) and not may_replace:
                raise refusal(keyword, f"it would overwrite the input {path}")
        return path.read_bytes()

    def open(self, name: str) -> tuple[str, bytes] | None:
        """A file that the input names, such as a site's drawing or a ROS map's image."""
        if self.folder is None:
            return None
        path = self.folder / name
        try:
            return (str(path), self.read(None, path)) if path.is_file() else None
        except OSError:
            return None

    def save(self, contents: Mapping[str, bytes]) -> None:
        """Writes each output. A fault in one does not cost the others."""
        faults = []
        for field, (_, path) in self._outputs.items():
            try:
                write_whole(path, contents[field])
            except OSError as fault:
                faults.append(fault)
        if faults:
            raise faults[0]

    @property
    def wanted(self) -> list[str]:
        """The fields whose contents `save` needs."""
        return list(self._outputs)


def refusal(keyword: str, message: str) -> InputError:
    return InputError(f"{keyword}: {message}", file=keyword)


def is_same(one: Path, other: Path) -> bool:
    """Whether they are one file, or would be. Some systems tell no case apart."""
    try:
        return one.samefile(other)
    except OSError:
        names = [os.path.realpath(path) for path in (one, other)]
        return len({it if sys.platform == "linux" else it.lower() for it in names}) == 1


def ensure_writable(keyword: str, path: Path) -> None:
    """Finds out before a long search that its result could not be saved."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise refusal(keyword, f"there is no folder {path.parent}")
    if target.is_dir():
        raise refusal(keyword, f"{path} is a folder")
    needed = [target] if is_special(path) else [target, target.parent]
    if any(it.exists() and not os.access(it, os.W_OK) for it in needed):
        raise refusal(keyword, f"{path} or its folder is read-only")


def is_special(path: Path) -> bool:
    """A pipe or a device must be written in place; moving a file there would replace it."""
    return path.exists() and not path.is_file()


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file beside its place and then moves it there, so that a fault leaves the old one."""
    if is_special(path):
        path.write_bytes(content)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".gridmin{secrets.token_hex(6)}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

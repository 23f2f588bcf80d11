"""The temporary files of one call. The caller never sees their names."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path

import numpy

from ._arrays import Array


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # a forked worker leaves its parent's files alone
        shutil.rmtree(folder, ignore_errors=True)


class Workspace:
    """A folder that goes at the end of a `with` block, or else with this object."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="seamscope-python-")).resolve()
        self.close = weakref.finalize(self, _remove, self.folder, os.getpid())
        self.has_inputs = False
        self._aliases: dict[str, str] = {}

    def __enter__(self) -> "Workspace":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def add_image(self, name: str, image: Array | str) -> str:
        """The file has no extension, so that the program's messages call it by the parameter's name."""
        if isinstance(image, str):
            return os.path.join(".", image) if image.startswith("-") else image
        self.has_inputs = True
        with open(self.folder / name, "wb") as file:
            numpy.save(file, image)
        return str(self.folder / name)

    def add_source(self, code: str, stands_for: Path | None) -> str:
        self.has_inputs = True
        path = self.folder / (f"{stands_for.name}.cu" if stands_for else "source.cu")
        path.write_text(code, encoding="utf-8")
        if stands_for:
            self._aliases = {str(path): str(stands_for), path.name: stands_for.name}
        return str(path)

    def hide(self, text: str, escape: Callable[[str], str] = str) -> str:
        """`escape` says how the text spells a path."""
        for ours, theirs in {**self._aliases, f"{self.folder}/": ""}.items():
            text = text.replace(escape(ours), escape(theirs))
        return text

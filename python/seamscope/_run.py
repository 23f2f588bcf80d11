"""Runs a whole program, and gives its events and buffers."""

import itertools
import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy

from ._arrays import Array, is_path
from ._call import Answer, call
from ._keywords import check_keywords
from ._records import Event, read_event
from ._result import Result
from ._workspace import Workspace

__tracebackhide__ = True

_SOURCES = (".cu", ".cpp", ".cc", ".cxx", ".c")
_CAPTURE = "capture.seam"


class ProgramResult(Result):
    """It is true if nothing was found and the program succeeded. Its buffers stay on disk for as long as it lives."""

    events: tuple[Event, ...]
    buffers: tuple[str, ...]
    """The names of the buffers that an event read or wrote."""
    returncode: int | None
    """The program's exit status, or minus the signal that ended it. It is None if an endless kernel was stopped."""
    printed: str
    """What the program wrote to its standard output and error."""

    def __init__(self, answer: Answer, workspace: Workspace, cwd: Path | None) -> None:
        super().__init__(answer, cwd=cwd)
        self.events = tuple(map(read_event, self.json["events"]))
        self.buffers = tuple(dict.fromkeys(name for event in self.events for name in event.reads + event.writes))
        ending = self.json["program"]
        self.returncode = -ending["signal"] if ending["signal"] else ending["status"]
        self.printed = answer.printed
        self._workspace = workspace
        self._capture = workspace.folder / _CAPTURE

    def buffer(self, name: str | None = None, event: int | Event | None = None) -> Array:
        """A buffer as it was after `event`, or else after its last use. With neither, it is the last download.

        `name` is the buffer's own, or that of a kernel's parameter. Pixels that nothing had written are 0.
        """
        with Workspace() as workspace:
            saved = workspace.folder / "buffer.npy"
            options = {"buffer": name, "event": event.index if isinstance(event, Event) else event, "output": saved}
            call(["check", str(self._capture)], options, workspace, reports=False)
            array: Array = numpy.load(saved)
            return array

    @property
    def output(self) -> Array:
        """The buffer that was compared with the reference, or else the last download."""
        if self._output is None:
            self._output = self.buffer(self.json.get("buffer"), self.json.get("event"))
        return self._output

    def __bool__(self) -> bool:
        return super().__bool__() and self.returncode == 0

    def _details(self) -> list[str]:
        failed = self.returncode != 0 and self.printed
        return super()._details() + (["The program's last lines:", *self.printed.splitlines()[-20:]] if failed else [])


def run(program: str | os.PathLike[str] | Sequence[str | os.PathLike[str]], *,
        cwd: str | os.PathLike[str] | None = None, env: Mapping[str, str] | None = None,
        **options: Any) -> ProgramResult:
    """Runs a whole program with your rights, and checks every launch and copy that it makes.

    `program` is a list of words. A command, such as `["python", "denoise.py"]`, needs a GPU. Sources and their
    arguments, such as `["denoise.cu", "photo.pgm"]`, are built, and also run on the emulator. The path of a `.seam`
    capture opens a run that was saved. `cwd` and `env` are as for `subprocess.run`. The other keywords are the
    options of `seamscope run`, such as `reference=expected`, `define={"RADIUS": 3}` and `only="blur"`.
    """
    check_keywords("run", "run", options)
    words = [os.fspath(word) if is_path(word) else str(word)
             for word in ([program] if isinstance(program, (str, os.PathLike)) else program)]
    if not words:
        raise ValueError("program is empty; give a command, as in ['python', 'blur.py'], or a source, as in 'blur.cu'.")
    folder = None if cwd is None else Path(cwd)
    workspace = Workspace()
    try:
        capture = workspace.folder / _CAPTURE
        if words[0].endswith(".seam") and len(words) == 1:
            if options.get("event") is not None and options.get("reference") is None and not options.get("explain"):
                raise TypeError("event= chooses what reference= and explain= mean; buffer() gives an event's buffers.")
            saved, first, last = words[0], ["check", words[0]], []
        else:
            sources = list(itertools.takewhile(lambda word: word.endswith(_SOURCES), words))
            rest = words[len(sources):]
            saved = options["save"] = options.get("save") or str(capture)
            first, last = ["run", *sources], rest if rest[:1] == ["--"] else ["--", *rest]
        answer = call(first, options, workspace, last=last, cwd=folder, env=env)
        if saved != str(capture):  # a later run may replace the user's file
            shutil.copyfile(Path(folder or "", saved), capture)
        return ProgramResult(answer, workspace, folder)
    except BaseException:
        workspace.close()
        raise

"""The parts of a result, read from the program's JSON."""

import linecache
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ._keywords import in_keywords


@dataclass(frozen=True)
class Place:
    """A source line that a finding is about. `code` is its text, or empty if its file cannot be read."""

    file: str
    line: int
    message: str
    code: str


@dataclass(frozen=True)
class Finding:
    """One defect. Its `evidence` is "proven" if Seamscope saw it happen, and "pattern" if it was inferred."""

    cause: str
    evidence: str
    message: str
    fix: str
    consequences: tuple[str, ...]
    places: tuple[Place, ...]
    """The main one comes first."""
    example: tuple[int, int] | None
    """The x and y of a pixel to look at."""
    event: int | None
    """In a whole program, the index of the event in which it showed."""

    def __str__(self) -> str:
        event = "" if self.event is None else f"Event {self.event}: "
        lines = [f"{event}{self.cause} ({self.evidence})  {self.message}"]
        lines += [f"  Fix: {self.fix}"] if self.fix else []
        lines += [f"  Also: {each}" for each in self.consequences]
        for place in self.places:
            lines += [f"{place.file}:{place.line}: {place.message}"] + ([f"    {place.code}"] if place.code else [])
        return "\n".join(lines)


@dataclass(frozen=True)
class Event:
    """One thing that a program asked of CUDA. `reads` and `writes` name buffers, and `json` has every field."""

    index: int
    kind: str
    name: str
    file: str | None
    line: int | None
    stream: int
    reads: tuple[str, ...]
    writes: tuple[str, ...]
    error: str | None
    json: dict[str, Any] = field(repr=False, compare=False)


def read_finding(fields: dict[str, Any], sources: Mapping[str, str], cwd: Path | None) -> Finding:
    """`sources` has the code that is in no file of its own."""
    def code_at(file: str, line: int) -> str:
        if file in sources:
            return "".join(sources[file].split("\n")[line - 1:line]).strip()
        path = os.path.abspath(os.path.join(cwd or "", file))
        linecache.checkcache(path)
        return linecache.getline(path, line).strip()

    example = fields["example"]
    return Finding(
        fields["cause"], fields["evidence"], in_keywords(fields["message"]), in_keywords(fields["fix"]),
        tuple(map(in_keywords, fields["consequences"])),
        tuple(Place(each["file"], each["line"], each["message"], code_at(each["file"], each["line"]))
              for each in fields["places"]),
        (example["x"], example["y"]) if example else None, fields.get("event"))


def read_event(fields: dict[str, Any]) -> Event:
    reads, writes = (tuple(each["buffer"] for each in fields[key]) for key in ("reads", "writes"))
    return Event(fields["index"], fields["kind"], fields["name"], fields["file"], fields["line"], fields["stream"],
                 reads, writes, fields["error"], fields)

"""What a comparison or a check found."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from ._arrays import Array
from ._call import Answer
from ._keywords import in_keywords
from ._notebook import draw
from ._pytest import save_for_test
from ._records import Finding, read_finding

__tracebackhide__ = True


class Result:
    """It is true if nothing is wrong. `str()` gives it as text, and a notebook draws it."""

    verdict: Literal["match", "rounding", "defect"]
    findings: tuple[Finding, ...]
    """The root cause comes first."""
    notes: tuple[str, ...]
    """Sentences about conversions, guesses, and what was not checked."""
    memory: tuple[dict[str, Any], ...]
    """With `memory=True`, the cost of each line's accesses."""
    index: tuple[int, ...]
    """Which image of a batch this is about. It is empty if there is no batch."""
    json: dict[str, Any]
    """The command's whole document."""

    def __init__(self, answer: Answer, *, output: Array | None = None, index: tuple[int, ...] = (),
                 notes: tuple[str, ...] = (), sources: Mapping[str, str] | None = None,
                 cwd: Path | None = None) -> None:
        self.json = answer.document
        self.verdict = self.json["verdict"]
        self.findings = tuple(read_finding(each, sources or {}, cwd) for each in self.json["findings"])
        self.notes = (*notes, *map(in_keywords, self.json["notes"]))
        self.memory = tuple(self.json.get("memory") or ())
        self.index = index
        self._page = answer.page
        self._output = output

    @property
    def output(self) -> Array:
        """The image that was judged."""
        if self._output is None:
            raise AttributeError("The output was given as a file, so the result has no array of it.")
        return self._output

    def __bool__(self) -> bool:
        return self.verdict != "defect"

    def assert_ok(self) -> None:
        """Raises an AssertionError with the findings, unless the result is true. Under pytest it saves the report."""
        if not self:
            raise AssertionError(f"{self}\n\n{save_for_test(self._page.html)}".rstrip())

    def save_report(self, path: str | os.PathLike[str]) -> None:
        """Saves the verdict, the findings and the pictures as one HTML page."""
        Path(path).write_text(self._page.html, encoding="utf-8")

    def __repr__(self) -> str:
        return f"<seamscope.{type(self).__name__} {self._headline()}{''.join(f' · {f.cause}' for f in self.findings)}>"

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [self._headline(), *map(str, self.findings), "\n".join(self._details())]))

    def _repr_html_(self) -> str:
        return draw(self.verdict if self else "defect", self._headline(), self.findings, self._page.pictures(),
                    self._details())

    def _headline(self) -> str:
        where = f" · in image {list(self.index)} of the batch" if self.index else ""
        return in_keywords(self._page.headline()) + where

    def _details(self) -> list[str]:
        """How a kernel was called, since a finding may rest on a guess, and whatever else was asked for or noted."""
        lines = []
        kernel = self.json.get("kernel") or {}
        for step in kernel.get("steps", ()):
            arguments = ", ".join(f"{each['name']}={each['value']:.48}" for each in step["arguments"])
            grid, block = ("×".join(map(str, step[key][:2 if step[key][2] == 1 else 3])) for key in ("grid", "block"))
            guessed = ", ".join(each["name"] for each in step["arguments"] if each["guessed"])
            lines.append(f"Kernel: {step['entry']}({arguments}), in {grid} blocks of {block} threads")
            lines += [f"Guessed: {guessed}"] if guessed else []
        if "device_name" in self.json and (kernel or self.json["filter"]):
            seed = f", seed={self.json['seed']}" if self.json["device"] == "emulator" else ""
            lines.append(f"Device: {self.json['device_name']}{seed}")
        cost = "Memory: line {line}, {space} {access}: {requests:,} requests, {transactions:,} transactions"
        lines += [cost.format(**row) for row in self.memory]
        lines += [f"Printed: {kernel['printed'].rstrip()}"] if kernel.get("printed") else []
        return lines + [f"Note: {note}" for note in self.notes]

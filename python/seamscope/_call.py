"""One call of the program: keywords go in, and a document and a report come out."""

import json
import re
import signal
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._keywords import in_keywords, option_words
from ._page import Page, page_of
from ._program import Error, execute
from ._workspace import Workspace

__tracebackhide__ = True

_MESSAGE = "seamscope: "


@dataclass(frozen=True)
class Answer:
    document: dict[str, Any]
    page: Page
    printed: str = ""
    """What a whole program wrote to its standard output and error."""


def refuse_failure(process: subprocess.CompletedProcess[str], workspace: Workspace) -> None:
    if process.returncode in (0, 1) and (process.stdout or "--json" not in process.args):
        return
    # The reason comes last, after whatever the user's program printed.
    _, found, reason = process.stderr.rpartition(_MESSAGE)
    if process.returncode < 0:
        reason = f"Seamscope was stopped by a signal: {signal.strsignal(-process.returncode)}.\n{reason[-2000:]}"
    elif not found:
        reason = f"Seamscope exited with status {process.returncode}.\n{reason[-2000:]}"
    raise Error(in_keywords(workspace.hide(reason.strip())))


def call(words: Sequence[str], options: Mapping[str, Any], workspace: Workspace, *, reports: bool = True,
         last: Sequence[str] = (), cwd: Path | None = None, env: Mapping[str, str] | None = None) -> Answer:
    """`words` come before the options, and `last` after them."""
    report = options.get("report") or (workspace.folder / "report.html" if reports else None)
    process = execute([*words, "--json", *option_words({**options, "report": report}, workspace), *last], cwd, env)
    refuse_failure(process, workspace)
    page = Page("")
    if report:
        path = Path(cwd or "", report)
        page = page_of(path.read_text(encoding="utf-8"), workspace)
        path.write_text(page.html, encoding="utf-8")
    document = json.loads(workspace.hide(process.stdout, lambda path: json.dumps(path, ensure_ascii=False)[1:-1]))
    return Answer(document, page, re.sub(f"{_MESSAGE}Saved .*\n\\Z", "", process.stderr))

"""Keeps the report of a failed test. It needs neither a plug-in nor an import of pytest."""

import hashlib
import os
import re
from pathlib import Path


def save_for_test(page: str) -> str:
    """Gives a sentence that names the file, or nothing if pytest is not running a test."""
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0]
    if not test:
        return ""
    # The hash keeps tests apart whose names differ only in what a file's name cannot hold.
    name = re.sub(r"[^\w.-]+", "-", test.partition("::")[2], flags=re.ASCII).strip("-")[:100]
    digest = hashlib.sha256(os.fsencode(test)).hexdigest()[:6]
    path = Path(os.environ.get("SEAMSCOPE_REPORTS") or "seamscope-reports", f"{name}-{digest}.html").absolute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page, encoding="utf-8")
    except OSError as error:  # the finding matters more
        return f"The report could not be saved: {error}."
    return f"Report: {path}"

"""Finds the `seamscope` program, and runs it."""

import functools
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

__tracebackhide__ = True  # pytest then ends a traceback at the user's own line


class Error(RuntimeError):
    """Seamscope could not run: a value is wrong, a kernel does not compile, or it has a question about an argument."""

    __module__ = "seamscope"


def find_program() -> str:
    if named := os.environ.get("SEAMSCOPE_PROGRAM"):
        if found := shutil.which(named):
            return os.path.abspath(found)
        raise Error(f"SEAMSCOPE_PROGRAM is set to '{named}', which is not a program.")
    # Both an installation and a checkout have this package in python/seamscope.
    home = Path(__file__).resolve().parent.parent.parent
    for place in (f"{home}/seamscope", f"{home}/build/bin/seamscope", "seamscope"):
        if found := shutil.which(place):
            return os.path.abspath(found)
    raise Error("The seamscope program was not found; install it, and put it on the PATH or in SEAMSCOPE_PROGRAM.")


def execute(words: Sequence[str], cwd: Path | None = None,
            env: Mapping[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    return _execute(find_program(), words, cwd, env)


def flags_of(command: str) -> Mapping[str, bool]:
    """The options of a subcommand, or of the viewer for "", and whether each takes a value.

    They are read from the program's help, so a new one needs no change here.
    """
    return _flags_of(find_program(), command)


@functools.cache
def _flags_of(program: str, command: str) -> Mapping[str, bool]:
    text = _execute(program, [*command.split(), "--help"], None, None).stdout
    found = re.findall(r"^  (--[a-z-]+|-[A-Za-z](?= ))( (?!Excludes:|Needs:)\S)?", text, re.MULTILINE)
    return {flag: bool(value) for flag, value in found}


def _execute(program: str, words: Sequence[str], cwd: Path | None,
             env: Mapping[str, str] | None) -> subprocess.CompletedProcess[str]:
    try:
        process = subprocess.Popen([program, *words], cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   encoding="utf-8", errors="replace")
    except OSError as error:
        raise Error(f"The seamscope program could not be started. {error.strerror}: {error.filename}") from None
    with process:
        try:
            output, errors = process.communicate()
        except BaseException:
            # Asked first, it stops the user's program and removes its own files.
            process.terminate()
            try:
                process.communicate(timeout=5)
            except subprocess.TimeoutExpired:
                process.kill()
            raise
    return subprocess.CompletedProcess(words, process.returncode, output, errors)

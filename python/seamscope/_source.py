"""Gives the program a kernel from a string, a file or CuPy, so that findings name the lines that the user wrote."""

import linecache
import os
import re
import sys
import sysconfig
import traceback
from pathlib import Path
from typing import Any

from ._arrays import is_path
from ._workspace import Workspace

__tracebackhide__ = True

_PLACEHOLDER = re.compile(r"%[(a-z.]|%%|\$|\{\S*\}|\{\{|\}\}|\\")


def _python_files() -> list[str]:
    """The callers' files, the nearest first, and then the other modules of the user's."""
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe())]
    # Asking a lazy module for an attribute would load it.
    modules = [each for each in list(sys.modules.values()) if type(each) is type(sys)]
    files += [str(vars(module).get("__file__")) for module in modules]
    library = sysconfig.get_path("stdlib")
    return [file for file in dict.fromkeys(files) if "-packages/" not in file and not file.startswith(library)
            and file.endswith(".py") and os.path.isfile(file)]


def _equal_lines(lines: list[str], text: list[str], start: int) -> int:
    """It is 0 if any line differs that formatting cannot have changed, since a wrong line is worse than none."""
    count = 0
    for index, line in enumerate(lines):
        written = text[start + index]
        # The first and the last line may share theirs with the quotes.
        if line == written or (index in (0, len(lines) - 1) and line in written):
            count += bool(line)
        elif not _PLACEHOLDER.search(written):
            return 0
    return count


def _origin_of(code: str) -> tuple[Path | None, int]:
    """The file that has this string, and the number of lines before it. It may have been dedented or filled in."""
    lines = [line.strip() for line in code.rstrip().split("\n")]
    best: tuple[Path | None, int] = (None, 0)
    most_equal = sum(map(bool, lines)) // 2
    for file in _python_files():
        linecache.checkcache(file)
        text = [line.strip() for line in linecache.getlines(file)]
        for start in range(len(text) - len(lines) + 1):
            if (equal := _equal_lines(lines, text, start)) > most_equal:
                best, most_equal = (Path(file).absolute(), start), equal
    return best


def _cupy_options(kernel: Any, options: dict[str, Any]) -> list[str]:
    """Takes what decides which code runs from a RawKernel or RawModule. The caller's keywords come first."""
    name = getattr(kernel, "name", None)
    if name and options.get("entry") is None:
        if name.startswith("_Z"):
            raise ValueError("CuPy knows this kernel only by its mangled name; name it, as in entry='blur<float>'.")
        options["entry"] = name
    defined = options.get("define") or ()
    overridden = {each.partition("=")[0] for each in ([defined] if isinstance(defined, str) else defined)}
    spellings = {"--define-macro": "-D", "--include-path": "-I", "-D": "-D", "-I": "-I"}
    words = []
    given = iter(kernel.options)
    for option in given:
        if option.lstrip("-") == "use_fast_math":
            options.setdefault("optimize", "fast-math")
        elif spelling := next((each for each in spellings if option.startswith(each)), None):
            value = option.removeprefix(spelling).lstrip("= ") or next(given, "")
            if value.partition("=")[0] not in overridden:
                words += [spellings[spelling], value]
    return words


def source_words(source: Any, options: dict[str, Any], workspace: Workspace) -> tuple[list[str], dict[str, str]]:
    """The program's options for `source`, and the code by the name that findings give it. It may add to `options`."""
    if source is None:
        if options.get("filter") is None and options.get("recipe") is None:
            raise TypeError("Give your kernel as source=, or a built-in one as filter=.")
        return [], {}
    words = []
    if isinstance(getattr(source, "code", None), str) and hasattr(source, "options"):
        words, source = _cupy_options(source, options), source.code
    elif not is_path(source):
        raise TypeError(f"source must be CUDA C++ as a string, a path, or a CuPy RawKernel that was made from code, "
                        f"not {type(source).__name__}. run() checks any other kind of kernel within its script.")
    elif not isinstance(source, str) or not ("{" in source or "\n" in source or "__global__" in source):
        return ["--recipe" if Path(source).suffix == ".toml" else "--kernel", os.fspath(source)], {}
    file, lines_before = _origin_of(source)
    code = "\n" * lines_before + source
    path = workspace.add_source(code, file)
    return ["--kernel", path, *words], {workspace.hide(path): code}

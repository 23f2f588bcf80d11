"""Turns keywords into the program's options, and the options in its messages back into keywords."""

import difflib
import numbers
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy

from ._arrays import image_or_path, is_path, to_numpy
from ._program import flags_of
from ._workspace import Workspace

__tracebackhide__ = True

# The options that are one letter or a word of Python's. Any other is its keyword with dashes.
_FLAGS = {"define": "-D", "include": "-I", "library": "-l", "library_path": "-L", "dtype": "--as"}
_KEYWORDS = {flag: keyword for keyword, flag in _FLAGS.items()} | {"--kernel": "source"}
_REPEATED = {"define", "include", "library", "library_path", "only", "ignore", "set", "constant", "input"}
_LONGEST_WORD = 120_000  # Linux allows a command 128 KiB for each
_IMAGES = {"reference", "again"}
_PATHS = {"report", "heatmap", "save", "screenshot", "recipe", "output"}
# The package gives these in its own way.
_INSTEAD = {"json": "the result's json", "output": "the result's output", "events": "the result's events",
            "view": "show()", "kernel": "source="}


def _flag(keyword: str) -> str:
    return _FLAGS.get(keyword, "--" + keyword.replace("_", "-"))


def _keyword(flag: str) -> str:
    return _KEYWORDS.get(flag, flag.removeprefix("--").replace("-", "_"))


def check_keywords(function: str, command: str, options: Mapping[str, Any]) -> None:
    flags = flags_of(command)
    known = {_keyword(flag) for flag in flags if not flag.startswith("--no-")} - {"source", "version"}
    for keyword, value in options.items():
        if keyword in _INSTEAD:
            raise TypeError(f"{function}() takes no {keyword}=; use {_INSTEAD[keyword]}.")
        if keyword not in known:
            close = difflib.get_close_matches(keyword, sorted(known - _INSTEAD.keys()), n=1)
            hint = f" Did you mean '{close[0]}'?" if close else ""
            raise TypeError(f"{function}() got an unexpected keyword argument '{keyword}'.{hint}")
        if value is not None and flags[_flag(keyword)] == isinstance(value, (bool, numpy.bool_)):
            wanted = "a value" if flags[_flag(keyword)] else "True or False"
            raise TypeError(f"{keyword} takes {wanted}, not {value!r}.")


def _text(keyword: str, value: Any) -> str:
    """One value. A list or an array is a table, in the form that its option takes."""
    if is_path(value):
        return str(os.fspath(value))
    if isinstance(value, numbers.Real) and not isinstance(value, (bool, numpy.floating)):
        return str(value)
    table = to_numpy(value, keyword)
    table = table.astype(int) if table.dtype.kind == "b" else table
    if table.ndim == 0:
        return str(table.item())
    if keyword == "set":
        return ";".join(",".join(map(str, row)) for row in numpy.atleast_2d(table).tolist())
    text = str(table.ravel().tolist())
    if len(text) > _LONGEST_WORD:
        raise ValueError(f"{keyword} has an array of {table.size:,} items, too many for a table; give it in input=.")
    return text


def _items(keyword: str, value: Any, workspace: Workspace) -> list[str]:
    if keyword == "input":
        if not isinstance(value, Mapping):
            raise TypeError("input takes a dict of images by their names, as in input={'mask': mask}.")
        files = (image_or_path(image, f"input['{name}']") for name, image in value.items())
        return [f"{name}={workspace.add_image(f'input {name}', file)}" for name, file in zip(value, files)]
    if isinstance(value, Mapping):
        return [name if item is None and keyword == "define" else f"{name}={_text(keyword, item)}"
                for name, item in value.items()]
    if isinstance(value, Iterable) and not is_path(value) and getattr(value, "ndim", 1) > 0:
        return [_text(keyword, item) for item in value]
    return [_text(keyword, value)]


def option_words(options: Mapping[str, Any], workspace: Workspace) -> list[str]:
    words = []
    for keyword, value in options.items():
        flag = _flag(keyword)
        if value is None:
            continue
        if keyword in _IMAGES:
            words += [flag, workspace.add_image(keyword, image_or_path(value, keyword))]
        elif keyword in _PATHS:
            if not is_path(value):
                raise TypeError(f"{keyword} must be the path of a file, not {type(value).__name__}.")
            words += [flag, os.fspath(value)]
        elif isinstance(value, (bool, numpy.bool_)):
            if value or f"--no-{keyword}" in flags_of("check"):
                words.append(flag if value else f"--no-{keyword}")
        elif keyword == "dtype" and not isinstance(value, str):
            words += [flag, str(getattr(value, "__name__", value)).removeprefix("torch.")]
        elif keyword in _REPEATED:
            words += [word for item in _items(keyword, value, workspace) for word in (flag, item)]
        elif text := ",".join(_items(keyword, value, workspace)):
            words += [flag, text]
    return words


# A flag, and its value if what follows is plainly one.
_OPTION = re.compile(r"(?<![\w-])(--[a-z][a-z-]*|-[DIlL](?![\w-]))"
                     r"(?: ('[^'\n]*'|\w+=\w+|\d(?:[\w.,]*\w)?|chw|hwc|dhw|[A-Z]+\b(?:\.\w+)?))?")
_QUOTED_CODE = re.compile(r"\s*\d* \|")


def _as_keyword(match: re.Match[str]) -> str:
    flag, value = match.groups()
    if flag not in flags_of("") and flag not in flags_of("run"):
        return match[0]
    if flag.startswith("--no-"):
        return f"{flag.removeprefix('--no-')}=False" + (f" {value}" if value else "")
    keyword, value = _keyword(flag), (value or "").strip("'")
    if (keyword in _REPEATED and "=" in value) or re.fullmatch(r"\w+=[^,=]*", value):
        name, _, item = value.partition("=")
        return f"{keyword}={{{name!r}: {_literal(item)}}}"
    return f"{keyword}={_literal(value) if value else ''}"


def _in_a_list(match: re.Match[str]) -> str:
    text = _as_keyword(match)
    return text + "," if text != match[0] and match.string.startswith(" --", match.end()) else text


def _literal(value: str) -> str:
    if re.fullmatch(r"[A-Z]+(\.\w+)?", value):  # a placeholder
        return "..."
    return value if re.fullmatch(r"\d+(\.\d+)?|\[[\d., -]*\]", value) else repr(value)


def in_keywords(message: str) -> str:
    """"Use --ignore-border 2" becomes "Use ignore_border=2". Code that a compiler quotes stays as it is."""
    lines = message.replace(" See 'seamscope --help'.", "").replace(" before the --", " first").split("\n")
    return "\n".join(line if _QUOTED_CODE.match(line) else _OPTION.sub(_in_a_list, line) for line in lines)

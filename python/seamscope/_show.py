"""Opens the viewer."""

from typing import Any

from ._arrays import is_path
from ._call import refuse_failure
from ._check import one_image
from ._compare import Comparison
from ._keywords import check_keywords, option_words
from ._program import execute
from ._run import ProgramResult
from ._source import source_words
from ._workspace import Workspace

__tracebackhide__ = True


def show(subject: Any, reference: Any = None, *, source: Any = None, **options: Any) -> None:
    """Opens the viewer, and returns when its window is closed.

    `show(output, reference)` shows what `compare` judges, `show(image, source=CODE)` what `check` runs, and
    `show(result)` the program that `run` recorded. The keywords are the viewer's options.
    """
    check_keywords("show", "", options)
    with Workspace() as workspace:
        if isinstance(subject, ProgramResult) or (is_path(subject) and str(subject).endswith(".seam")):
            if reference is not None or source is not None:
                raise TypeError("A whole program is shown with no reference and no source.")
            words = [str(subject._capture if isinstance(subject, ProgramResult) else subject)]
        elif source is not None or reference is None or options.get("recipe"):
            if source is None and not options.get("filter") and not options.get("recipe"):
                raise TypeError("show() takes the result of run(), or an image with a reference, source= or filter=.")
            words = [workspace.add_image("image", one_image(subject, "image", options.get("axes"))),
                     *source_words(source, options, workspace)[0]]
            options["reference"] = reference
        else:
            screenshot = options.pop("screenshot", None)  # only the window takes it, and not the search of a batch
            comparison = Comparison(subject, reference, options)
            output, reference, options = comparison.images(comparison.worst())
            options["screenshot"] = screenshot
            words = [workspace.add_image("output", output), workspace.add_image("reference", reference)]
        refuse_failure(execute([*words, *option_words(options, workspace)]), workspace)

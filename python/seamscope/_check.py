"""Runs one kernel on an image, and judges it."""

from typing import Any

import numpy

from ._arrays import Array, batch_shape, image_or_path, laid_out_like
from ._call import call
from ._keywords import check_keywords
from ._result import Result
from ._source import source_words
from ._workspace import Workspace

__tracebackhide__ = True


def one_image(value: Any, name: str, axes: str | None) -> Array | str:
    image = image_or_path(value, name)
    if not isinstance(image, str) and numpy.prod(batch_shape(image, axes)) > 1:
        raise ValueError(f"{name} has the shape {image.shape}, which is a batch. A kernel runs on one image, such as "
                         f"{name}[0], or with axes='dhw' on a volume of (depth, height, width, channels).")
    if isinstance(image, str) and image.endswith(".seam"):
        raise ValueError(f"{name} is the capture of a whole program, which run() opens.")
    return image


def check(image: Any, source: Any = None, reference: Any = None, **options: Any) -> Result:
    """Runs a kernel on `image`, checks its memory accesses, and compares its result with `reference`.

    `source` is CUDA C++ as a string, the path of a file, or a CuPy RawKernel. It runs with your rights, on a GPU or
    else on the emulator. With no reference, the kernel is compared with other runs of itself. The keywords are the
    options of `seamscope check`, such as `block=(32, 8)`, `args={"radius": 2}` and `define={"TILE": 16}`.

    The result's `output` is what the kernel wrote, with its axes in the order of the reference's or the image's.
    """
    check_keywords("check", "check", options)
    axes = options.get("axes")
    image = one_image(image, "image", axes)
    reference = None if reference is None else one_image(reference, "reference", axes)
    with Workspace() as workspace:
        words, sources = source_words(source, options, workspace)
        saved = workspace.folder / "output.npy"
        answer = call(["check", workspace.add_image("image", image), *words],
                      {**options, "reference": reference, "output": saved}, workspace)
        model = reference if isinstance(reference, numpy.ndarray) else image
        return Result(answer, output=laid_out_like(numpy.load(saved), model, axes), sources=sources)

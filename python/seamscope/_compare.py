"""Judges an output against its reference."""

from collections.abc import Iterator
from typing import Any

import numpy

from ._arrays import Array, batch_shape, image_or_path, narrow_float_tolerance
from ._call import Answer, call
from ._keywords import check_keywords
from ._result import Result
from ._workspace import Workspace

__tracebackhide__ = True


class Comparison:
    """Two images or batches, copied to the host once."""

    def __init__(self, output: Any, reference: Any, options: dict[str, Any]) -> None:
        given = {"output": output, "reference": reference}
        if options.get("again") is not None:
            given["again"] = options["again"]
        self._images = {name: image_or_path(value, name) for name, value in given.items()}
        self._originals = (output, reference)
        self._options = options
        batches = {name: batch_shape(image, options.get("axes")) for name, image in self._images.items()}
        self._batch = batches["output"] if any(numpy.prod(each) > 1 for each in batches.values()) else ()
        for name, batch in batches.items():
            if batch != self._batch and (self._batch or numpy.prod(batch) > 1):
                shapes = [getattr(self._images[each], "shape", "that of one file") for each in ("output", name)]
                raise ValueError(f"The batches differ: output's shape is {shapes[0]}, and {name}'s is {shapes[1]}.")

    def images(self, index: tuple[int, ...]) -> tuple[Array | str, Array | str, dict[str, Any]]:
        """The output, the reference and the options for one image of the batch."""
        images: dict[str, Array | str] = {
            name: image[index] if index and not isinstance(image, str) else image
            for name, image in self._images.items()}
        options: dict[str, Any] = {**self._options, "again": images.get("again")}
        if options.get("tolerance") is None:
            scale = images["output" if isinstance(images["reference"], str) else "reference"]
            options["tolerance"] = narrow_float_tolerance(self._originals, scale)
        return images["output"], images["reference"], options

    def worst(self) -> tuple[int, ...]:
        """The first image of the batch that has the worst verdict."""
        worst = (0,) * len(self._batch)
        has_rounding = False
        for index in self._differing() if self._batch else ():
            verdict = self.judge(index, draft=True).document["verdict"]
            if verdict == "defect":
                return index
            if verdict == "rounding" and not has_rounding:
                worst, has_rounding = index, True
        return worst

    def judge(self, index: tuple[int, ...], draft: bool = False) -> Answer:
        """A draft has the verdict, and none of the pictures, which take most of the time."""
        output, reference, options = self.images(index)
        with Workspace() as workspace:
            words = ["compare", workspace.add_image("output", output), workspace.add_image("reference", reference)]
            return call(words, {**options, "report": None, "heatmap": None} if draft else options, workspace,
                        reports=not draft)

    def result(self, index: tuple[int, ...]) -> Result:
        output, _, options = self.images(index)
        notes: tuple[str, ...] = ()
        if self._options.get("tolerance") is None and options["tolerance"] is not None:
            notes = (f"The tolerance is {options['tolerance']:.3g}, one step of a 16-bit float at this scale.",)
        return Result(self.judge(index), output=None if isinstance(output, str) else output, index=index, notes=notes)

    def _differing(self) -> Iterator[tuple[int, ...]]:
        arrays = [numpy.asarray(image) for image in self._images.values()]
        for index in numpy.ndindex(*self._batch):
            if not all(numpy.array_equal(arrays[0][index], other[index]) for other in arrays[1:]):
                yield index


def compare(output: Any, reference: Any, **options: Any) -> Result:
    """Judges `output` against `reference`, and names the cause of a difference from its pattern.

    Each is an array on the host or the device, or the path of an image. For batches, the result is about the first
    image that has the worst verdict. The keywords are the options of `seamscope compare`, such as `tolerance=1e-3`,
    `block=(16, 16)`, `ignore_border=2` and `again=second_output`.
    """
    check_keywords("compare", "compare", options)
    comparison = Comparison(output, reference, options)
    return comparison.result(comparison.worst())


def assert_matches(output: Any, reference: Any, **options: Any) -> None:
    """Raises an AssertionError that holds the findings, unless the two differ by no more than rounding.

    It takes what `compare` takes. Under pytest, a failure also saves the HTML report, and names it.
    """
    check_keywords("assert_matches", "compare", options)
    comparison = Comparison(output, reference, options)
    index = comparison.worst()
    saves = options.get("report") or options.get("heatmap")
    if saves or comparison.judge(index, draft=True).document["verdict"] == "defect":
        comparison.result(index).assert_ok()

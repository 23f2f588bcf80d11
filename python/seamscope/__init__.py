"""Finds out why a CUDA kernel's image is wrong. It drives the `seamscope` command, whose options are its keywords.

    seamscope.assert_matches(gpu_result, cpu_result)
    seamscope.compare(output, reference).findings
    seamscope.check(image, source=CODE, reference=expected, block=(32, 8)).output
    seamscope.run(["python", "denoise.py"]).buffer("smooth")
    seamscope.show(output, reference)
"""

from ._check import check
from ._compare import assert_matches, compare
from ._program import Error
from ._records import Event, Finding, Place
from ._result import Result
from ._run import ProgramResult, run
from ._show import show

__version__ = "0.1.0"
__all__ = [
    "assert_matches", "check", "compare", "run", "show",
    "Error", "Event", "Finding", "Place", "ProgramResult", "Result",
]

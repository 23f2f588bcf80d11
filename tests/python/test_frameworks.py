"""Real arrays and kernels of PyTorch, CuPy and numba. Each test skips without its framework, or without a GPU."""

import subprocess
import sys

import numpy
import pytest

import kernels
import seamscope
from kernels import EXAMPLES, ROOT, SCALE, with_short_grid


@pytest.fixture(params=["cpu", "cuda"])
def tensor(request, image):
    torch = pytest.importorskip("torch")
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("PyTorch has no GPU")
    return torch.tensor(image, device=request.param)


@pytest.fixture
def cupy(gpu):
    return pytest.importorskip("cupy")


def test_no_framework_is_imported():
    script = "import seamscope, sys; print({'torch', 'cupy', 'numba', 'pytest'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "python", text=True) == "set()\n"


def test_tensors_of_every_kind(tensor, image):
    assert seamscope.compare(tensor.clone().requires_grad_() * 2, image * 2).verdict == "match"
    assert seamscope.compare(tensor.T[::2], image.T[::2]).verdict == "match"
    assert seamscope.compare(tensor > 1, image > 1).verdict == "match"
    assert seamscope.compare(tensor.to_sparse(), image).verdict == "match"
    for narrow in (tensor.half(), tensor.bfloat16()):
        assert seamscope.compare(narrow, tensor).verdict == "rounding"
        assert seamscope.compare(with_short_grid(narrow), tensor).findings[0].cause == "unwritten"
    assert not seamscope.compare(tensor.bfloat16(), tensor + 0.03)


def test_a_batch_of_tensors(tensor):
    reference = tensor.expand(4, 3, -1, -1)
    output = reference.clone()
    output[2] = with_short_grid(output[2])
    result = seamscope.compare(output, reference)
    assert (result.index, result.findings[0].cause) == ((2,), "unwritten")


def test_a_tensor_goes_through_a_kernel(tensor, image):
    result = seamscope.check(tensor[None, None], SCALE, tensor[None, None] * 2, args={"gain": tensor.new_tensor(2)})
    assert result and numpy.array_equal(result.output, image[None, None] * 2)


def test_cupy_arrays(cupy, image):
    array = cupy.asarray(image)
    assert seamscope.compare(array[::-1, ::2].T, image[::-1, ::2].T).verdict == "match"
    assert seamscope.compare(array.astype("f2"), array).verdict == "rounding"
    assert seamscope.compare(with_short_grid(array), array).findings[0].cause == "unwritten"


def test_a_raw_kernel_computes_what_cupy_does(cupy, image):
    array, kernel = cupy.asarray(image), cupy.RawKernel(SCALE, "scale")
    output = cupy.empty_like(array)
    kernel((5, 3), (16, 16), (array, output, numpy.int32(70), numpy.int32(45), numpy.float32(3)))
    result = seamscope.check(array, kernel, output, args={"gain": 3})
    assert (result.verdict, result.json["device"]) == ("match", "cuda:0")


def test_cupy_kernels_bring_their_macros(cupy, image):
    options = ("-DEXTRA_ROWS=1",)
    module = cupy.RawModule(code=SCALE, options=options)
    for kernel in (cupy.RawKernel(SCALE, "scale", options), module, module.get_function("scale")):
        finding = seamscope.check(image, kernel, args={"gain": 1}).findings[0]
        assert (finding.cause, finding.places[0].line) == ("out-of-bounds", kernels.line_of("READS"))


def test_numba_arrays(gpu, image):
    array = pytest.importorskip("numba.cuda").to_device(image)
    assert seamscope.compare(array, image).verdict == "match"
    assert seamscope.compare(array[5:, 3:40], image[5:, 3:40]).verdict == "match"


def test_a_cupy_script_is_recorded(cupy):
    script = [sys.executable, EXAMPLES / "python/cupy_blur.py"]
    assert seamscope.run(script).findings[0].cause == "global-race"
    result = seamscope.run([*script, "--fixed"])
    assert result and "The brightest pixel" in result.printed
    launch = next(event for event in result.events if event.name == "blur")
    photo = numpy.pad(result.buffer("photo", launch), ((2, 2), (0, 0)), mode="edge")
    numpy.testing.assert_allclose(result.buffer("smooth"), sum(photo[i:i + 240] for i in range(5)) / 5, atol=1e-6)

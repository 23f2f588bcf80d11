import types

import numpy
import pytest

import kernels
import seamscope
from kernels import EXAMPLES, SCALE


def test_a_right_kernel_gives_its_output(image):
    result = seamscope.check(image, source=SCALE, reference=image * -2.5, block=(32, 8), args={"gain": -2.5},
                             shake=False, seed=0)
    assert result.verdict == "match"
    assert numpy.array_equal(result.output, image * -2.5)
    assert (result.json["block"], result.json["shake"]) == ("32x8", False)


def test_a_finding_names_the_line_of_the_python_file(image, leaves_no_files):
    result = seamscope.check(image, SCALE, args=("in", "out", "width", "height", 1), define={"EXTRA_ROWS": 1})
    finding = result.findings[0]
    assert (finding.cause, finding.evidence) == ("out-of-bounds", "proven")
    assert (finding.places[0].file, finding.places[0].line) == (kernels.__file__, kernels.line_of("READS"))
    assert finding.places[0].code.startswith("out[y * width + x] =")
    result.save_report("page.html")
    for text in (str(result), str(result.json), open("page.html").read()):
        assert "kernels.py" in text and ".py.cu" not in text and str(leaves_no_files) not in text


def test_a_string_that_was_filled_in_keeps_its_lines(image):
    code = """
    __global__ void shift(const float* in, float* out, int width, int height) {
      const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
      if (x >= width || y >= height) return;
      out[y * width + x] = in[(y + %(rows)d) * width + x];  // FILLED
    }""" % {"rows": 1}
    place = seamscope.check(image, code).findings[0].places[0]
    assert (place.file, place.line) == (__file__, kernels.line_of("FILLED", __file__)) and "(y + 1)" in place.code


def test_code_that_was_put_together_has_its_own_lines(image):
    result = seamscope.check(image, "#define EXTRA_ROWS " + "1\n" + SCALE, args={"gain": 1})
    place = result.findings[0].places[0]
    assert (place.file, place.line) == ("source.cu", 9) and "READS" in place.code


def test_the_cost_of_memory_accesses(image):
    result = seamscope.check(image, SCALE, args={"gain": 1}, memory=True)
    line = kernels.line_of("READS")
    assert sorted((row["line"], row["space"], row["access"]) for row in result.memory) == [
        (line, "global", "load"), (line, "global", "store")]
    assert f"Memory: line {line}, global load: " in str(result)


def test_a_file_with_its_own_reference():
    result = seamscope.check(EXAMPLES / "lake.png", source=EXAMPLES / "blur.cu", reference_function="blurOnCpu")
    assert result.findings[0].cause == "unwritten"
    assert (result.output.shape, result.output.dtype) == ((203, 301, 3), numpy.uint8)
    assert any("block='24x24'" in note for note in result.notes)


def test_a_raw_kernel_brings_its_name_and_macros(image):
    code = SCALE + SCALE.replace("void scale", "void other")
    kernel = types.SimpleNamespace(code=code, name="other", options=("-std=c++17", "-D", "EXTRA_ROWS=1"))
    result = seamscope.check(image, kernel, args={"gain": 1})
    assert (result.json["kernel"]["steps"][0]["entry"], result.findings[0].cause) == ("other", "out-of-bounds")
    assert seamscope.check(image, kernel, args={"gain": 1}, define="EXTRA_ROWS=0")


def test_tables_and_further_images_are_arrays(image):
    code = """
    __constant__ float offsets[2];
    __global__ void mix(const float* in, const float* other, const float* weights, float* out, int width, int height) {
      const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * width + x;
      if (x < width && y < height) out[i] = weights[0] * in[i] + weights[3] * other[i] + offsets[1];
    }"""
    result = seamscope.check(image, code, input={"other": image[::-1]}, constant={"offsets": [0, -1e-3]},
                             args={"weights": numpy.array([[0.25, 0], [0, 2]], "f4")})
    numpy.testing.assert_allclose(result.output, 0.25 * image + 2 * image[::-1] - 1e-3, rtol=1e-6)


@pytest.mark.parametrize("shape", [(3, 20, 30), (1, 3, 20, 30), (20, 30, 3), (1, 20, 30), (20, 30, 1), (2, 20, 30)])
def test_the_output_has_the_layout_of_the_image(shape):
    image = numpy.random.default_rng(1).integers(0, 100, shape, dtype=numpy.uint8)
    result = seamscope.check(image, filter="convolution", set={"weights": [[0, 0, 0], [0, 2, 0], [0, 0, 0]]})
    assert numpy.array_equal(result.output, image * 2)

import numpy
import pytest

import seamscope
from kernels import with_short_grid


def test_a_short_grid_is_named(image):
    result = seamscope.compare(with_short_grid(image), image, block=(16, 16))
    assert (result.verdict, bool(result), result.index) == ("defect", False, ())
    assert (result.findings[0].cause, result.findings[0].evidence) == ("unwritten", "pattern")
    assert result.json["difference"]["pixels"] == 45 * 70 - 32 * 64
    assert str(result).startswith("Defect: 1,102 wrong pixels")
    assert repr(result).endswith("unwritten>")


def test_rounding_is_true(image):
    result = seamscope.compare(numpy.nextafter(image, numpy.float32(9)), image)
    assert (result.verdict, bool(result), result.findings) == ("rounding", True, ())


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", ">i4", "u4", "i8", "u8", "f2", "f4", "f8"])
def test_every_type_keeps_its_values(image, dtype):
    reference = (image * 60).astype(dtype)
    assert seamscope.compare(reference, reference.astype("f8")).verdict == "match"
    output = reference.copy()
    output[3, 5] += 7
    assert seamscope.compare(output, reference).findings[0].example == (5, 3)


def test_one_wrong_pixel_of_a_mask_is_a_defect(image):
    output = image > 1
    output[3, 5] ^= True
    assert seamscope.compare(output, image > 1).json["difference"]["pixels"] == 1


def test_half_floats_may_round_but_no_more(image):
    result = seamscope.compare(image.astype("f2"), image)
    assert result.verdict == "rounding" and "16-bit float" in result.notes[0]
    assert not seamscope.compare(image.astype("f2"), image, tolerance=1e-6)
    assert not seamscope.compare(image.astype("f2"), image + 0.005)


@pytest.mark.parametrize("view", [lambda a: a.T, lambda a: a[::-1, ::2], lambda a: numpy.broadcast_to(a[0], a.shape)])
def test_views_are_read_by_their_strides(image, view):
    assert seamscope.compare(view(image), view(image).copy(order="C")).verdict == "match"


def test_channels_may_come_first_in_one_and_last_in_the_other(image):
    planes = numpy.stack([image, image[::-1], image[:, ::-1]])
    assert seamscope.compare(planes[None], planes.transpose(1, 2, 0)).verdict == "match"
    assert seamscope.compare(planes[::-1], planes).findings[0].cause == "channel-layout"


@pytest.mark.parametrize("shape, index", [((4, 3), (2,)), ((4, 8), (3,)), ((2, 3, 1), (1, 2))])
def test_a_batch_gives_its_worst_image(image, shape, index):
    reference = numpy.tile(image, (*shape, 1, 1))
    output = reference.copy()
    assert seamscope.compare(output, reference).verdict == "match"
    output.flat[output.size // 3] *= 1 + 1e-7
    assert seamscope.compare(output, reference).verdict == "rounding"
    output[index] += 1
    result = seamscope.compare(output, reference)
    assert (result.verdict, result.index) == ("defect", index)
    assert f"in image {list(index)} of the batch" in str(result)
    assert numpy.array_equal(result.output, output[index])


def test_a_volume_with_channels_is_not_a_batch():
    volume = numpy.ones((5, 6, 7, 3))
    assert seamscope.compare(volume, volume, axes="dhw").json["slices"] == 5


def test_keywords_reach_the_command(image, tmp_path):
    output = image.copy()
    output[0] = 9
    assert not seamscope.compare(output, image, heatmap=tmp_path / "heat.npy", report="page.html", caption="-- mine")
    assert numpy.load("heat.npy").shape == (45, 70, 3)
    assert "-- mine" in (tmp_path / "page.html").read_text()
    assert seamscope.compare(output, image, ignore_border=numpy.int64(1))
    assert seamscope.compare(output, image, roi=(0, 1, 70, 44), gray=False, tolerance=None)
    assert seamscope.compare(image, image, dtype=numpy.uint8).json["image"]["type"] == "u8"
    assert not seamscope.compare(image, image, again=output)


def test_files_and_arrays_mix(image, tmp_path):
    numpy.save("-saved.npy", image)
    assert seamscope.compare(image, tmp_path / "-saved.npy").verdict == "match"
    assert seamscope.compare("-saved.npy", image.tolist()).verdict == "match"

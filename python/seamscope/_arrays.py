"""Turns any framework's array into NumPy's, and back into the caller's layout. No framework is imported."""

import os
from typing import Any

import numpy
from numpy.typing import NDArray

__tracebackhide__ = True

Array = NDArray[Any]

MOST_CHANNELS = 4
# The step from 1 to the next value, for the float types that the program reads as float32.
_EPSILON = {"float16": 2.0**-10, "bfloat16": 2.0**-7}


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def type_name(value: object) -> str:
    return str(getattr(value, "dtype", "")).removeprefix("torch.")


def to_numpy(value: Any, name: str) -> Array:
    """`name` is the parameter, for errors."""
    given = type(value).__name__
    if hasattr(value, "detach") and hasattr(value, "cpu"):  # PyTorch
        tensor = value.detach().cpu().to_dense()
        value = (tensor.float() if type_name(tensor) == "bfloat16" else tensor).numpy(force=True)
    elif hasattr(value, "copy_to_host"):  # numba
        value = value.copy_to_host()
    elif hasattr(type(value), "__cuda_array_interface__") and hasattr(value, "get"):  # CuPy and PyCUDA
        value = value.get()
    array = numpy.asarray(value)
    if type_name(array) == "bfloat16":
        array = array.astype(numpy.float32)
    if array.dtype.kind == "c":
        raise TypeError(f"{name} is complex; pass its magnitude, or its real and imaginary parts in turn.")
    if array.dtype.kind not in "biuf":
        contents = f" of {array.dtype}" if array.ndim else ""
        raise TypeError(f"{name} must be an array of numbers, not {given}{contents}.")
    if array.size == 0:
        raise ValueError(f"{name} has no pixels; its shape is {array.shape}.")
    if array.dtype.kind in "iu" and array.itemsize == 8 and max(int(array.max()), -int(array.min())) > 2**53:
        raise ValueError(f"{name} has integers beyond 2**53, which would be rounded; view it as 32-bit integers.")
    return array


def image_or_path(value: Any, name: str) -> Array | str:
    return os.fspath(value) if is_path(value) else to_numpy(value, name)


def batch_shape(image: Array | str, axes: str | None) -> tuple[int, ...]:
    """The leading axes that count images. Only a volume with channels has four axes of its own."""
    if isinstance(image, str):
        return ()
    has_four = str(axes).lower() == "dhw" and image.ndim > 3 and image.shape[-1] <= MOST_CHANNELS
    return image.shape[:-4 if has_four else -3]


def narrow_float_tolerance(originals: tuple[object, ...], image: Array | str) -> float | None:
    """One step of a 16-bit float at the image's largest magnitude. The default for float32 is far too tight."""
    epsilon = max(_EPSILON.get(type_name(each), 0.0) for each in originals)
    if not epsilon or isinstance(image, str):
        return None
    return epsilon * float(numpy.abs(image[numpy.isfinite(image)].astype(numpy.float64)).max(initial=0))


def laid_out_like(result: Array, model: Array | str, axes: str | None) -> Array:
    """The program gives channels last, and three for a field of two. This undoes both, as `model` shows."""
    if isinstance(model, str):
        return result
    shape = model.shape[len(batch_shape(model, axes)):]
    if len(shape) == 3:
        guess = "hwc" if shape[2] <= MOST_CHANNELS else "chw" if shape[0] <= MOST_CHANNELS else "dhw"
        order = (axes or guess).lower()
        if order != "dhw" and result.ndim == 3:
            if shape[0 if order == "chw" else 2] == 2 and not result[..., 2:].any():
                result = result[..., :2]
            if order == "chw":
                result = numpy.ascontiguousarray(numpy.moveaxis(result, 2, 0))
    return result.reshape(model.shape) if result.squeeze().shape == model.squeeze().shape else result

import json
import subprocess
import tempfile

import numpy
import pytest

from seamscope._program import find_program


@pytest.fixture(autouse=True)
def leaves_no_files(tmp_path, monkeypatch):
    """Every test runs in a folder of its own, and fails if the package or the program leaves a temporary file."""
    folder = tmp_path / "temporary files"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.delenv("SEAMSCOPE_REPORTS", raising=False)
    monkeypatch.chdir(tmp_path)
    yield folder
    assert [each.name for each in folder.glob("seamscope*")] == []


@pytest.fixture(autouse=True)
def same_on_every_machine(request, monkeypatch):
    """A test that asks for no GPU runs on the emulator."""
    if not {"gpu", "tensor"} & set(request.fixturenames):
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "-1")


@pytest.fixture
def image():
    """Its sides are not multiples of any block's."""
    return numpy.random.default_rng(7).random((45, 70), dtype=numpy.float32) + 0.5


@pytest.fixture(scope="session")
def gpu():
    command = [find_program(), "doctor", "--json"]
    checks = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["checks"]
    if not any(each["name"] == "GPU" and each["ok"] for each in checks):
        pytest.skip("there is no GPU")

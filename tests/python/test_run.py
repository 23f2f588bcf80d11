import gc
import os
from pathlib import Path

import numpy
import pytest

import seamscope
from kernels import EXAMPLES, PROGRAM, line_of

RAMP = numpy.add.outer(100 * numpy.arange(32), numpy.arange(48)).astype(numpy.float32)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/ramp.cu").write_text(PROGRAM)
    return tmp_path / "project/ramp.cu"


def test_events_and_buffers(source, leaves_no_files):
    result = seamscope.run([source, "--help"])
    assert (bool(result), result.returncode, result.printed, result.buffers) == (True, 0, "- --help 2\n", ("picture",))
    assert [event.kind for event in result.events] == ["allocate", "launch", "launch", "copy", "free"]
    ramp = result.events[1]
    assert (ramp.name, ramp.line, ramp.writes) == ("ramp", line_of("ramp<<<", source), ("picture",))
    assert ramp.json["grid"] == [3, 2, 1]
    assert numpy.array_equal(result.buffer("picture", ramp), RAMP)
    assert numpy.array_equal(result.buffer("data", event=2), 2 * RAMP)
    assert numpy.array_equal(result.output, 2 * RAMP)
    with pytest.raises(seamscope.Error, match="no buffer 'pitcher'; it has picture"):
        result.buffer("pitcher")

    assert list(leaves_no_files.glob("seamscope-python-*/capture.seam"))
    del result
    gc.collect()
    assert not list(leaves_no_files.glob("seamscope*"))


def test_a_program_that_fails_is_false_and_shows_what_it_printed(source):
    result = seamscope.run(["ramp.cu", "--", "a.cu", 3], cwd=source.parent, env={**os.environ, "GREETING": "hello"})
    assert (result.verdict, bool(result), result.returncode) == ("match", False, 3)
    assert "hello a.cu 2" in str(result)


def test_a_saved_run_opens_and_is_judged(source):
    assert seamscope.run(source, reference=2 * RAMP, save="kept.seam").verdict == "match"
    result = seamscope.run("kept.seam", reference=2 * RAMP, event=1)
    assert seamscope.compare("kept.seam", "kept.seam").verdict == "match"
    Path("kept.seam").unlink()
    assert result.findings[0].cause == "gain"
    assert numpy.array_equal(result.output, RAMP)


def test_a_finding_has_its_event_and_can_be_ignored():
    result = seamscope.run(EXAMPLES / "pipeline.cu", save="kept.seam")
    finding = result.findings[0]
    assert (finding.cause, result.events[finding.event].name) == ("uninitialized-read", "blurColumns")
    assert finding.places[0].code.startswith("blurRows<<<")
    assert "<b>rows</b> after event 9" in result._repr_html_()
    assert seamscope.run("kept.seam", ignore=["uninitialized-read"])

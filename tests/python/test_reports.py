import base64
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import seamscope
from kernels import EXAMPLES, ROOT, SCALE, with_short_grid
from seamscope._program import find_program


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True,
                          env={**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT / "python"), *sys.path])})


@pytest.mark.parametrize("name", ["a/b", "a b" * 200], ids=str)
def test_a_failed_assertion_names_its_report(image, name):
    seamscope.assert_matches(image, image)
    assert not Path("seamscope-reports").exists()
    with pytest.raises(AssertionError, match=r"unwritten \(pattern\) .*rounded down") as raised:
        seamscope.assert_matches(with_short_grid(image), image)
    report = Path(str(raised.value).rpartition("Report: ")[2])
    assert report.parent == Path.cwd() / "seamscope-reports" and report.name.startswith("test_a_failed_assertion")
    assert 'alt="Heatmap"' in report.read_text() and "To reproduce it" not in report.read_text()


def test_the_finding_outlives_a_folder_that_cannot_be_written(image, monkeypatch):
    monkeypatch.setenv("SEAMSCOPE_REPORTS", "/dev/null/reports")
    with pytest.raises(AssertionError, match="(?s)unwritten.*could not be saved.*/dev/null/reports"):
        seamscope.assert_matches(with_short_grid(image), image)


def test_nothing_is_saved_outside_pytest(image, monkeypatch):
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    with pytest.raises(AssertionError, match="unwritten") as raised:
        seamscope.assert_matches(with_short_grid(image), image)
    assert "Report" not in str(raised.value) and not Path("seamscope-reports").exists()
    monkeypatch.setenv("PYTEST_CURRENT_TEST", "")  # pytest removes it itself


def test_the_pytest_example_fails_with_a_short_traceback():
    said = python("-m", "pytest", "-p", "no:cacheprovider", EXAMPLES / "python/test_blur.py").stdout
    assert "1 failed, 1 passed" in said and "shared-race (proven)  test_blur.py:" in said
    assert "_result.py" not in said
    assert len(list(Path("seamscope-reports").glob("test_without_the_barrier-*.html"))) == 1


def test_the_program_example_follows_the_band():
    said = python(EXAMPLES / "python/pipeline_buffers.py").stdout
    assert "After blurRows, rows has the shape (320, 480) and 80 black rows." in said


def test_a_notebook_gets_the_pictures_and_the_key(image):
    drawn = seamscope.compare(with_short_grid(image), image)._repr_html_()
    pictures = re.findall('<img alt="" src="data:image/png;base64,([^"]*)"><figcaption><b>(.*?)</b>', drawn)
    assert [name for _, name in pictures] == ["Result", "Reference", "Heatmap"]
    assert len({data for data, _ in pictures}) == 3
    assert all(base64.b64decode(data).startswith(b"\x89PNG") for data, _ in pictures)
    assert "</i>unwritten" in drawn and ">Defect</span>1,102 wrong pixels" in drawn


def test_a_large_picture_gets_a_close_up(image):
    wide = image.repeat(10, axis=1)
    drawn = seamscope.compare(with_short_grid(wide), wide)._repr_html_()
    assert (drawn.count("<figure"), drawn.count('<figure class="enlarged"'), drawn.count("Close up")) == (6, 3, 1)


def test_the_users_text_stays_text(image):
    path = Path("<u>&.cu")
    path.write_text(SCALE.replace("  if (x", '  if (x + y == 0) printf("<script>1</script>");\n  if (x'))
    drawn = seamscope.check(image, path, args={"gain": 1}, define="EXTRA_ROWS=1")._repr_html_()
    for text in ("b>READS", "script>1", "u>&"):
        assert "<" + text not in drawn and "&lt;" + text.replace("&", "&amp;").replace(">", "&gt;") in drawn


@pytest.mark.parametrize("subject", ["batch", "kernel", "program"])
def test_show_opens_the_viewer(image, subject):
    if not os.environ.get("DISPLAY") or not Path(find_program()).resolve().with_name("seamscope-viewer").exists():
        pytest.skip("there is no display, or no viewer")
    if subject == "batch":
        batch = image[None, None].repeat(2, axis=0)
        seamscope.show(with_short_grid(batch), batch, block=(16, 16), screenshot="window.png", report="page.html")
    elif subject == "kernel":
        seamscope.show(image, image, source=SCALE, args={"gain": 2}, screenshot="window.png", report="page.html")
    else:
        seamscope.show(seamscope.run(EXAMPLES / "pipeline.cu"), event=9, screenshot="window.png")
    assert Path("window.png").read_bytes().startswith(b"\x89PNG")
    if subject != "program":
        assert f'"cause">{"gain" if subject == "kernel" else "unwritten"}<' in Path("page.html").read_text()

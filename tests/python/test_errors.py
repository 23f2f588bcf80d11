import os
import re
import shutil
import signal
import subprocess
import sys
import time

import numpy
import pytest

import kernels
import seamscope
from kernels import ROOT, SCALE
from seamscope._keywords import in_keywords
from seamscope._program import find_program

A = numpy.ones((8, 10), numpy.float32)
BATCH = numpy.ones((2, 3, 8, 10))


@pytest.mark.parametrize("call, kind, words", [
    (lambda: seamscope.compare(None, A), TypeError, "output must be an array of numbers, not NoneType."),
    (lambda: seamscope.compare(A, [["a"]]), TypeError, "reference must be an array of numbers, not list of <U1."),
    (lambda: seamscope.compare(A * 1j, A), TypeError, "output is complex"),
    (lambda: seamscope.compare(A, A[:0]), ValueError, "reference has no pixels; its shape is (0, 10)."),
    (lambda: seamscope.compare(A, A.T), seamscope.Error, "The output is 10×8 with 1 channel and the reference is 8×10"),
    (lambda: seamscope.compare(BATCH, BATCH[0]), ValueError, "shape is (2, 3, 8, 10), and reference's is (3, 8, 10)"),
    (lambda: seamscope.compare(BATCH[:1], BATCH), ValueError, "The batches differ"),
    (lambda: seamscope.compare(A, "absent.png"), seamscope.Error, "absent.png"),
    (lambda: seamscope.compare(A, A, tolerence=1), TypeError, "'tolerence'. Did you mean 'tolerance'?"),
    (lambda: seamscope.assert_matches(A, A, help=True), TypeError, "assert_matches() got an unexpected keyword"),
    (lambda: seamscope.compare(A, A, tolerance=-1), seamscope.Error, "The tolerance must be a number from 0 up"),
    (lambda: seamscope.compare(A, A, caption=True), TypeError, "caption takes a value, not True."),
    (lambda: seamscope.check(A, SCALE, shake="no"), TypeError, "shake takes True or False, not 'no'."),
    (lambda: seamscope.compare(A, A, roi=(0, 0, 99, 99)), seamscope.Error, "10×8"),
    (lambda: seamscope.compare(A, A, report=3), TypeError, "report must be the path of a file, not int."),
    (lambda: seamscope.compare(A, [[2**60]]), ValueError, "reference has integers beyond 2**53"),
    (lambda: seamscope.check(A, SCALE, input=[A]), TypeError, "input takes a dict"),
    (lambda: seamscope.check(A, SCALE, args={"gain": numpy.ones(10**5)}), ValueError, "100,000 items"),
    (lambda: seamscope.run(["true"], device="emulator"), seamscope.Error, "Name its .cu files first."),
    (lambda: seamscope.run("a.cu", cwd="absent"), seamscope.Error, "No such file or directory: absent"),
    (lambda: seamscope.check(A), TypeError, "source="),
    (lambda: seamscope.check(A, print), TypeError, "source must be CUDA C++"),
    (lambda: seamscope.check(A, "absent.cu"), seamscope.Error, "absent.cu"),
    (lambda: seamscope.check(A, SCALE, output="a.png"), TypeError, "use the result's output"),
    (lambda: seamscope.check(BATCH, SCALE), ValueError, "such as image[0]"),
    (lambda: seamscope.run([]), ValueError, "program is empty"),
    (lambda: seamscope.run("absent.cu"), seamscope.Error, "absent.cu"),
    (lambda: seamscope.run(["true"], define="A"), seamscope.Error, "define=, include=, library_path= and library="),
    (lambda: seamscope.show(A), TypeError, "show() takes"),
])
def test_bad_input_is_told_in_python_words(call, kind, words, leaves_no_files):
    with pytest.raises(kind, match=re.escape(words)) as raised:
        call()
    assert "--" not in str(raised.value) and str(leaves_no_files) not in str(raised.value)


def test_a_compile_error_names_the_line_of_the_python_file():
    with pytest.raises(seamscope.Error, match=f"kernels.py:{kernels.line_of('READS')}.*undeclared"):
        seamscope.check(A, SCALE, define={"EXTRA_ROWS": "undeclared"}, args={"gain": 1})


@pytest.mark.parametrize("message, expected", [
    ("use --ignore-border 2.", "use ignore_border=2."),
    ("give it with --block.", "give it with block=."),
    ("--axes chw reads it", "axes='chw' reads it"),
    ("--block 8x8 --grid 'width / bx, 1'.", "block='8x8', grid='width / bx, 1'."),
    ("--input mask=FILE gives your own", "input={'mask': ...} gives your own"),
    ("with --constant 'taps=[1, 2]'", "with constant={'taps': [1, 2]}"),
    ("with --args 'radius=2'", "with args={'radius': 2}"),
    ("with --args 'in, out, n=2'", "with args='in, out, n=2'"),
    ("With --no-trace it is not", "With trace=False it is not"),
    ("nvcc's --expt-relaxed-constexpr", "nvcc's --expt-relaxed-constexpr"),
    ("   12 | while (--count)", "   12 | while (--count)"),
])
def test_options_in_messages_become_keywords(message, expected):
    assert in_keywords(message) == expected


def test_a_missing_program_is_one_sentence(tmp_path):
    shutil.copytree(ROOT / "python", tmp_path / "elsewhere/python")
    done = subprocess.run([sys.executable, "-c", "import seamscope; seamscope.compare([[1]], [[1]])"], text=True,
                          env={"PYTHONPATH": f"{tmp_path}/elsewhere/python", "PATH": ""}, capture_output=True)
    assert done.stderr.splitlines()[-1] == ("seamscope.Error: The seamscope program was not found; install it, and "
                                            "put it on the PATH or in SEAMSCOPE_PROGRAM.")


def test_a_wrong_setting_is_not_passed_over(monkeypatch):
    monkeypatch.setenv("SEAMSCOPE_PROGRAM", "/absent")
    with pytest.raises(seamscope.Error, match="SEAMSCOPE_PROGRAM is set to '/absent'"):
        seamscope.compare(A, A)


def test_an_interrupt_ends_the_users_program(tmp_path):
    (tmp_path / "waits.cu").write_text("""
        #include <cstdio>
        #include <unistd.h>
        int main() { FILE* file = fopen("part", "w"); fprintf(file, "%d", getpid()); fclose(file);
                     rename("part", "pid"); sleep(100); }""")
    script = "import seamscope, signal; signal.signal(2, signal.default_int_handler); seamscope.run('waits.cu')"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True,
                          env={**os.environ, "PYTHONPATH": str(ROOT / "python")}) as python:
        while python.poll() is None and not (tmp_path / "pid").exists():
            time.sleep(0.05)
        python.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in python.communicate(timeout=60)[1]
    assert not os.path.exists(f"/proc/{(tmp_path / 'pid').read_text()}")


def test_the_version_is_the_programs():
    assert subprocess.check_output([find_program(), "--version"], text=True).split()[1] == seamscope.__version__

#!/usr/bin/env python3
"""Compares the counts of --memory with Nsight Compute's. It needs a GPU, nvcc, ncu and a build with tests.

usage: against_ncu.py                        the tables of docs/memory.md
       against_ncu.py FILE.cu [ARGUMENTS]    the kernels of that program
"""

import csv
import json
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE.parents[2] / "build/bin"
BLOCKS = ["16x16", "32x8", "8x32", "13x7"]
# For each of our counts, the metrics that add up to it.
METRICS = {
    "requests": [f"l1tex__t_requests_pipe_lsu_mem_global_op_{op}.sum" for op in ("ld", "st")],
    "sectors": [f"l1tex__t_sectors_pipe_lsu_mem_global_op_{op}.sum" for op in ("ld", "st")],
    "shared requests": [f"smsp__inst_executed_op_shared_{op}_pred_on_any.sum" for op in ("ld", "st")],
    "passes": [f"l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{op}.sum" for op in ("ld", "st")],
}
Counts = Counter[str]
# For each kernel, our counts and ncu's with each block.
Table = dict[str, list[tuple[Counts, Counts]]]


def profile(command: list[str], kernels: str, folder: Path) -> tuple[list[Counts], str]:
    """ncu's counts for each launch, and what the command printed."""
    log = folder / "ncu.csv"
    metrics = ",".join(name for names in METRICS.values() for name in names)
    printed = subprocess.check_output(
        ["ncu", "--csv", "--page=raw", "--print-units=base", "--clock-control=none", "--cache-control=none",
         "--target-processes=application-only", f"--log-file={log}", f"--kernel-name=regex:{kernels}",
         f"--metrics={metrics}", *command], text=True)
    # The row under the headings has the units.
    rows = list(csv.DictReader(line for line in log.read_text().splitlines() if line.startswith('"')))[1:]
    return [Counter({count: sum(int(float(row[name].replace(",", ""))) for name in names)
                     for count, names in METRICS.items()}) for row in rows], printed


def counts_of(lines: list[dict[str, Any]]) -> Counts:
    counts: Counts = Counter()
    for line in lines:
        if not line["atomic"]:
            shared = line["space"] == "shared"
            counts["shared requests" if shared else "requests"] += line["requests"]
            counts["passes" if shared else "sectors"] += line["transactions"]
    return counts


def built_ins(folder: Path) -> Table:
    launches, printed = profile([str(PROGRAMS / "seamscope-memory-bench"), *BLOCKS], "shakable", folder)
    table: Table = defaultdict(list)
    for case in map(json.loads, printed.splitlines()):
        measured = sum((launches.pop(0) for _ in range(case["launches"])), Counts())
        table[case["name"]].append((counts_of(case["memory"]), measured))
    return table


def program(source: Path, runs: list[list[str]], folder: Path) -> Table:
    def emulate(arguments: list[str]) -> Any:
        command = [str(PROGRAMS / "seamscope"), "run", str(source), "--memory", "--json", "--device=emulator"]
        return json.loads(subprocess.run([*command, "--", *arguments], stdout=subprocess.PIPE, check=False).stdout)

    table: Table = defaultdict(list)
    with ThreadPoolExecutor() as pool:
        reports = pool.map(emulate, runs)
        subprocess.run(["nvcc", "-O3", "-arch=native", source, "-o", folder / "program"], check=True)
        profiles = [profile([str(folder / "program"), *arguments], ".", folder)[0] for arguments in runs]
    for report, launches in zip(reports, profiles):
        measured: dict[str, Counts] = defaultdict(Counter)
        for event, counts in zip((event for event in report["events"] if event["kind"] == "launch"), launches):
            measured[event["name"]] += counts
        for name, counts in measured.items():
            table[name].append((counts_of([line for line in report["memory"] if line["kernel"] == name]), counts))
    return table


def print_table(table: Table) -> None:
    """Each cell is the largest difference from ncu's count, over the blocks."""
    print(f"\n| Kernel | {' | '.join(count.capitalize() for count in METRICS)} |\n|---|---|---|---|---|")
    for name, runs in table.items():
        cells = []
        for count in METRICS:
            differences = [ours[count] / max(theirs[count], 1) - 1 for ours, theirs in runs
                           if ours[count] or theirs[count]]
            cells.append(f"{max(differences, key=abs):+.1%}" if differences else "")
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        if len(sys.argv) > 1:
            print_table(program(Path(sys.argv[1]), [sys.argv[2:]], Path(name)))
        else:
            print_table(built_ins(Path(name)))
            print_table(program(HERE / "textbook.cu", [block.split("x") for block in BLOCKS], Path(name)))


if __name__ == "__main__":
    main()

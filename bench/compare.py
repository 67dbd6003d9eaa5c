"""Times the programs in bench/ on Tenon and on its peers, as whole processes.

Each program has its expected output beside it. A Lox program has a port for each peer,
and a Haxe program is compiled for each side beforehand. Runs are interleaved, the median
counts, and every output is checked.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent
# Each of Tenon's engines, with the peers that it is compared with.
COMPARISONS = [("tenon", "node"), ("tenon", "luajit"), ("tenon-vm", "luajit-interp")]

Sides = dict[str, list[str]]


def lox_sides(tenon: str, source: Path) -> Sides:
    lua = str(source.with_suffix(".lua"))
    return {
        "tenon": [tenon, "run", str(source)],
        "node": ["node", str(source.with_suffix(".js"))],
        "luajit": ["luajit", lua],
        "tenon-vm": [tenon, "run", "--engine=vm", str(source)],
        "luajit-interp": ["luajit", "-joff", lua],
    }


def haxe_sides(tenon: str, source: Path, scratch: Path) -> Sides:
    tir, js = str(scratch / "program.tir"), str(scratch / "program.js")
    subprocess.run([tenon, "compile", str(source), "-o", tir], check=True)
    haxe = ["haxe", "-cp", str(source.parent), "-main", source.stem]
    subprocess.run([*haxe, "-dce", "full", "-D", "analyzer-optimize", "-js", js], check=True)
    return {"tenon": [tenon, "run", tir], "node": ["node", js]}


def seconds(command: list[str], expected: str) -> float:
    start = time.perf_counter()
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    elapsed = time.perf_counter() - start
    if result.returncode != 0 or result.stdout != expected:
        sys.exit(f"{' '.join(command)}: status {result.returncode}, output {result.stdout!r}")
    return elapsed


def measure(tenon: str, source: Path, runs: int) -> dict[str, float]:
    expected = source.with_suffix(".out").read_text()
    with tempfile.TemporaryDirectory() as scratch:
        is_lox = source.suffix == ".lox"
        sides = lox_sides(tenon, source) if is_lox else haxe_sides(tenon, source, Path(scratch))
        rounds = [{name: seconds(sides[name], expected) for name in sides} for _ in range(runs)]
    return {name: statistics.median(each[name] for each in rounds) for name in sides}


def report(tenon: str, sources: list[Path], runs: int) -> None:
    rows: list[dict[str, float]] = []
    for source in sources:
        row = measure(tenon, source, runs)
        if not rows:
            print("| seconds |", " | ".join(row), "|")
            print("|---|" + "---:|" * len(row))
        rows.append(row)
        print(f"| {source.stem} |", " | ".join(f"{t:.3f}" for t in row.values()), "|", flush=True)
    print()
    for ours, peer in COMPARISONS:
        if peer in rows[0]:
            ratio = statistics.geometric_mean(row[peer] / row[ours] for row in rows)
            print(f"{ours}: {ratio:.2f}x the speed of {peer}")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenon", required=True, help="the binary to time")
    parser.add_argument("--only", default="", help="a regular expression over file names")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    sets = [
        [path for path in sorted(PROGRAMS.glob(pattern)) if re.search(arguments.only, path.name)]
        for pattern in ("lox/*.lox", "haxe/*.hx")
    ]
    if not any(sets):
        sys.exit(f"no program matches {arguments.only!r}")
    for sources in filter(None, sets):
        report(arguments.tenon, sources, arguments.runs)


if __name__ == "__main__":
    main()

"""Times the programs in bench/ on Tenon and on its peers, as whole processes.

Each program has its expected output beside it, and a port for each peer. Runs are
interleaved, the median counts, and every output is checked.
"""

import argparse
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "lox"
# Each of Tenon's engines, with the peers that it is compared with.
COMPARISONS = [("tenon", "node"), ("tenon", "luajit"), ("tenon-vm", "luajit-interp")]


def commands(tenon: str, source: Path) -> dict[str, list[str]]:
    lua = str(source.with_suffix(".lua"))
    return {
        "tenon": [tenon, "run", str(source)],
        "node": ["node", str(source.with_suffix(".js"))],
        "luajit": ["luajit", lua],
        "tenon-vm": [tenon, "run", "--engine=vm", str(source)],
        "luajit-interp": ["luajit", "-joff", lua],
    }


def seconds(command: list[str], expected: str) -> float:
    start = time.perf_counter()
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    elapsed = time.perf_counter() - start
    if result.returncode != 0 or result.stdout != expected:
        sys.exit(f"{' '.join(command)}: status {result.returncode}, output {result.stdout!r}")
    return elapsed


def measure(tenon: str, source: Path, runs: int) -> dict[str, float]:
    expected = source.with_suffix(".out").read_text()
    sides = commands(tenon, source)
    rounds = [{name: seconds(sides[name], expected) for name in sides} for _ in range(runs)]
    return {name: statistics.median(each[name] for each in rounds) for name in sides}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenon", required=True, help="the binary to time")
    parser.add_argument("--only", default="", help="a regular expression over program names")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    sources = [p for p in sorted(PROGRAMS.glob("*.lox")) if re.search(arguments.only, p.stem)]
    if not sources:
        sys.exit(f"no program matches {arguments.only!r}")

    names = list(commands("", sources[0]))
    print("| seconds |", " | ".join(names), "|")
    print("|---|" + "---:|" * len(names))
    rows = []
    for source in sources:
        rows.append(measure(arguments.tenon, source, arguments.runs))
        print(
            f"| {source.stem} |", " | ".join(f"{rows[-1][n]:.3f}" for n in names), "|", flush=True
        )
    print()
    for ours, peer in COMPARISONS:
        ratio = statistics.geometric_mean(row[peer] / row[ours] for row in rows)
        print(f"{ours}: {ratio:.2f}x the speed of {peer}")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times `nqueens solve` against the SAT solver CaDiCaL, by CPU time on one thread.

Each line of INSTANCES has four fields, separated by tabs: N, a name, 1 or 0 for whether the board
has a solution, and each row's open columns in hexadecimal, with bit 0 as the leftmost column.
Lines that do not begin with a digit are skipped.
"""

import argparse
import itertools
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

NQUEENS_VERDICTS = {0: True, 5: False}
CADICAL_VERDICTS = {10: True, 20: False}


class Instance(NamedTuple):
    name: str
    solvable: bool
    open_columns: list[int]


def read_instances(path: Path) -> list[Instance]:
    lines = [line.split("\t") for line in path.read_text().splitlines() if line[:1].isdigit()]
    return [Instance(f"{size}-{name}", solvable == "1", [int(row, 16) for row in rows.split()])
            for size, name, solvable, rows in lines]


def as_grid(instance: Instance) -> str:
    size = len(instance.open_columns)
    return "".join("".join("X."[row >> column & 1] for column in range(size)) + "\n"
                   for row in instance.open_columns)


def as_cnf(instance: Instance) -> str:
    """The direct encoding, with a variable for each open square and none for a blocked one.

    Every row and every column has a queen, and no two squares of a line both have one.
    """
    size = len(instance.open_columns)
    squares = [(row, column) for row in range(size) for column in range(size)
               if instance.open_columns[row] >> column & 1]
    lines: dict[tuple[str, int], list[int]] = defaultdict(list)
    for variable, (row, column) in enumerate(squares, 1):
        for line in ("row", row), ("column", column), ("up", row + column), ("down", row - column):
            lines[line].append(variable)
    clauses = [lines[kind, index] for kind in ("row", "column") for index in range(size)]
    clauses += [[-first, -second] for variables in lines.values()
                for first, second in itertools.combinations(variables, 2)]
    body = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
    return f"p cnf {len(squares)} {len(clauses)}\n{body}"


def time_solver(command: list[str], text: str, verdicts: dict[int, bool], instance: Instance,
                cap: int) -> float:
    """The process's CPU seconds on a file that holds `text`, or `cap` if it needs more."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        process = subprocess.Popen(
            [*command, file.name], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (cap, cap)))
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode == -signal.SIGKILL:
        return cap
    if verdicts.get(process.returncode) != instance.solvable:
        sys.exit(f"{command[0]} ended with the wrong status {process.returncode} "
                 f"on {instance.name}")
    return float(usage.ru_utime + usage.ru_stime)


def time_cadical(instances: list[Instance], cap: int, kept: Path) -> dict[str, float]:
    times: dict[str, float] = json.loads(kept.read_text()) if kept.exists() else {}
    for instance in instances:
        if instance.name not in times:
            times[instance.name] = time_solver(["cadical", "-q"], as_cnf(instance),
                                               CADICAL_VERDICTS, instance, cap)
            kept.write_text(json.dumps(times, indent=1))
    return times


def time_nqueens(program: str, instance: Instance, seed: int, cap: int) -> float:
    command = [program, "solve", "--threads", "1", "--seed", str(seed), "--board"]
    seconds = time_solver(command, as_grid(instance), NQUEENS_VERDICTS, instance, cap)
    if seconds >= cap:
        sys.exit(f"{program} needs over {cap} s on {instance.name}, so there is no ratio")
    return seconds


def print_row(name: str, cadical: float, nqueens: float) -> None:
    print(f"{name:<16}{cadical:>10.3f}{nqueens:>10.4f}{cadical / nqueens:>8.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("instances", type=Path, metavar="INSTANCES")
    parser.add_argument("cadical_times", type=Path, metavar="TIMES",
                        help="a JSON file that keeps CaDiCaL's times, so each is measured once")
    parser.add_argument("--nqueens", default="build/nqueens", help="the program to time")
    parser.add_argument("--seeds", type=int, default=5, help="take the mean over this many seeds")
    parser.add_argument("--cap", type=int, default=32,
                        help="stop CaDiCaL after this many CPU seconds, and count only those")
    arguments = parser.parse_args()

    instances = read_instances(arguments.instances)
    cadical = time_cadical(instances, arguments.cap, arguments.cadical_times)
    print(f"{'instance':<16}{'cadical':>10}{'nqueens':>10}{'ratio':>8}")
    total = 0.0
    for instance in instances:
        seconds = sum(time_nqueens(arguments.nqueens, instance, seed, arguments.cap)
                      for seed in range(arguments.seeds)) / arguments.seeds
        print_row(instance.name, cadical[instance.name], seconds)
        total += seconds
    print_row("total", sum(cadical[instance.name] for instance in instances), total)


if __name__ == "__main__":
    main()

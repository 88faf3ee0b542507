#!/usr/bin/env python3
"""Measures every table of docs/performance.md and its plot, and rewrites them in place.

It needs the build of scripts/test, perf and valgrind, and takes about half an hour on one core.
"""

import argparse
import csv
import io
import json
import re
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/performance.md"
PLOT = ROOT / "docs/images/times.svg"
BUILD = ROOT / "build"
NQUEENS = BUILD / "nqueens"

Table = list[list[object]]  # its first row is the heading
Row = dict[str, str]

COUNTED_SIZES, PEER_SIZES, SEARCH_SIZES = range(14, 23), range(14, 20), range(14, 19)
ESTIMATE_SECONDS = {23: 15, 24: 20, 25: 20, 26: 25, 27: 30, 28: 40, 29: 60, 30: 120, 31: 90,
                    32: 360}

REST = "Set-up, the system and the rest"

# The steps of the star join, by their functions' names.
STEPS = {
    "Listing the lanes": r"nq_star_list_states|list_lanes",
    "Growing: sorting states into the queues": r"scatter",
    "Growing: collecting them into buckets": r"nq_star_grow",
    "Slicing and finishing": r"nq_star_finish|finish_large",
    "Transposing and multiplying tables": r"nq_star_spread|nq_join_product|nq_multiply_windows",
    "Spot checks": r"nq_count_colour_plainly|walk_rows|count_placement",
    REST: r"",
}


def run(*words: object, cwd: str = ".", stdout: int = subprocess.PIPE) -> str:
    done = subprocess.run(list(map(str, words)), cwd=cwd, stdout=stdout, stderr=subprocess.PIPE,
                          text=True)
    if done.returncode:
        sys.exit(f"{shlex.join(done.args)}: {done.stderr}")
    return done.stdout


def record(*words: object) -> Any:
    return json.loads(run(NQUEENS, *words, "--format", "json"))


def cpu_seconds(job: str) -> float:
    """Of a command on one thread. FILE stands for a new file."""
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with tempfile.TemporaryDirectory() as folder:
        before = used()
        run(NQUEENS, *job.split(), "-t", 1, cwd=folder, stdout=subprocess.DEVNULL)
        return used() - before


def medians_in_turns(jobs: list[str]) -> list[float]:
    """In turns, so that a drift in the machine's speed touches all alike."""
    times = [list(map(cpu_seconds, jobs)) for _ in range(3)]
    return [statistics.median(column) for column in zip(*times)]


def rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):,g}"


def duration(seconds: float) -> str:
    day = 24 * 3600
    units = [("years", 365.25 * day), ("days", day), ("hours", 3600), ("min", 60)]
    name, length = next((unit for unit in units if seconds >= 1.5 * unit[1]),
                        ("s", 1) if seconds >= 0.1 else ("ms", 1e-3))
    return f"{rounded(seconds / length)} {name}"


def table_of(heading: list[object], *columns: Iterable[object]) -> Table:
    return [heading] + [list(row) for row in zip(*columns)]


def bench(size: int, engine: str, repeats: int) -> Row:
    text = run(NQUEENS, "bench", "--size", size, "--engine", engine, "-t", 1, "--repeat", repeats,
               *["--no-warm-up"] * (repeats == 1), "--format", "csv")
    return next(csv.DictReader(io.StringIO(text)))


def machine(_: argparse.Namespace) -> Table:
    info, row = record("info"), bench(18, "join", 3)
    return [["CPU", "Clock", "L2 of a core", "Kernel", "Compiler", "Version"],
            [info["cpu"], f"{float(row['clock_hz']) / 1e9:.1f} GHz",
             f"{info['l2_bytes'] >> 10} KiB", f"`{info['kernel']}`", info["compiler"],
             info["version"]]]


def peer_row(like: Row, name: str, command: str, solutions: str) -> Row:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 15:
        start = time.perf_counter()
        output = run(*shlex.split(command.replace("{n}", like["n"])))
        times.append(time.perf_counter() - start)
        if solutions not in output.split():
            sys.exit(f"{name} did not print {solutions}")
    spread = statistics.stdev(times) / statistics.mean(times) if times[1:] else ""
    return like | {"name": like["name"].replace("join", name), "engine": name,
                   "repetitions": str(len(times)), "median_seconds": str(statistics.median(times)),
                   "min_seconds": str(min(times)), "spread": str(spread)}


def draw(rows: list[Row], folder: Path) -> None:
    """`compare` takes the rows of one date for one run."""
    with open(folder / "times.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"date": rows[0]["date"], "warnings": ""} for row in rows)
    run(NQUEENS, "compare", folder / "times.csv", "--plot", PLOT)


def counts(options: argparse.Namespace) -> Table:
    name, command = options.peer
    rows: list[Row] = []
    for size in COUNTED_SIZES:  # size by size, so that the machine drifts little within a ratio
        rows.append(bench(size, "join", 5 if size <= 20 else 1))
        if size in PEER_SIZES:
            rows.append(peer_row(rows[-1], name, command, record(size)["solutions"]))
        if size in SEARCH_SIZES:
            rows.append(bench(size, "search", 3))
    draw(rows, options.folder)
    times = {(int(row["n"]), row["engine"]): float(row["median_seconds"]) for row in rows}
    table: Table = [["N", "Join", "Search", name, "Its time ÷ the join's"]]
    for size in COUNTED_SIZES:
        cells = [duration(times[size, engine]) if (size, engine) in times else ""
                 for engine in ("join", "search", name)]
        lead = rounded(times[size, name] / times[size, "join"]) if size in PEER_SIZES else ""
        table.append([size, *cells, lead])
    return table


def kernels(_: argparse.Namespace) -> Table:
    jobs = {"Star join, N = 25": "25 --shard 3000/16384 --checkpoint FILE",
            "Prefix join, N = 19": "19", "Search, N = 16": "16 --engine search"}
    usable = record("info")["kernels"]
    names = [name for name in ("avx512", "avx512bw", "avx2", "neon", "portable") if name in usable]
    columns = [medians_in_turns([f"{job} --kernel {name}" for name in names])
               for job in jobs.values()]
    speeds = [[rounded(times[0] / each) for each in times] for times in columns]
    return table_of(["Kernel", *jobs], [f"`{name}`" for name in names], *speeds)


def projections(_: argparse.Namespace) -> Table:
    table: Table = [["N", "Core time", "95% interval", "Samples", "Memory a thread"]]
    for size, budget in ESTIMATE_SECONDS.items():
        plan = record("estimate", size, "-t", 1, "--budget", budget, "--seed", 1)
        interval = " to ".join(map(duration, plan["core_seconds_interval"])) if plan["sound"] \
            else "Too few samples"
        table.append([size, duration(plan["core_seconds"]), interval, plan["samples"],
                      f"{plan['memory_bytes'] >> 20} MiB"])
        print(f"N = {size}: {plan['core_seconds']:.3g} core seconds", file=sys.stderr)
    return table


def step_of(function: str) -> str:
    return next(step for step, names in STEPS.items() if re.match(names, function))


def sample_command(size: int, samples: int) -> list[object]:
    return [BUILD / "bench/tuning", "sample", "join/2", size, samples]


def fetched_gigabytes(command: list[object], out: Path) -> float:
    """From beyond 4 MiB of cache, in the steps of the star join."""
    run("valgrind", "--tool=cachegrind", "--cache-sim=yes", f"--LL={4 << 20},16,64",
        f"--cachegrind-out-file={out}", *command)
    misses = 0
    for line in out.read_text().splitlines():
        if line.startswith("events:"):
            events = line.split()
        elif line.startswith("fn="):
            step = step_of(line[3:])
        elif line[:1].isdigit() and step != REST:
            misses += sum(int(count) for event, count in zip(events, line.split())
                          if event in ("DLmr", "DLmw"))
    return 64 * misses / 1e9


def traffic(options: argparse.Namespace) -> Table:
    table: Table = [["N", "Rehearsals", "Their time", "Fetched", "A thread", "192 threads"]]
    for size, samples in (28, 12), (30, 3):
        command = sample_command(size, samples)
        fetched = fetched_gigabytes(command, options.folder / "cachegrind.out")
        seconds = statistics.median(float(run(*command).split()[0]) for _ in range(5))
        table.append([size, samples, duration(seconds), f"{rounded(fetched)} GB",
                      *(f"{rounded(threads * fetched / seconds)} GB/s" for threads in (1, 192))])
    return table


def profile_of(command: list[object], out: Path) -> list[str]:
    run("perf", "record", "-e", "cpu-clock", "-o", out, *command)
    shares = dict.fromkeys(STEPS, 0.0)
    for line in run("perf", "report", "-i", out, "--stdio", "-q", "--sort", "symbol").splitlines():
        if words := line.split():
            shares[step_of(words[2])] += float(words[0].rstrip("%"))
    return [rounded(share) if share else "" for share in shares.values()]


def profile(options: argparse.Namespace) -> Table:
    commands: dict[str, list[object]] = {
        "N = 28": [NQUEENS, "bench", "--workload", "tables", "-t", 1],
        "N = 29": sample_command(29, 150), "N = 30": sample_command(30, 100)}
    columns = [profile_of(command, options.folder / "perf.data") for command in commands.values()]
    return table_of(["Step", *commands], STEPS, *columns)


def threads(_: argparse.Namespace) -> Table:
    table: Table = [["Arguments of `build/bench/replay`", "Efficiency", "Repeated set-up", "Idle"]]
    for arguments in "20 -t 64", "22 -t 256", "24 -t 384 --sample 16":
        output = run(BUILD / "bench/replay", *arguments.split())
        set_up, idle, efficiency = re.findall(r"(-?[\d.]+) ?%", output)
        table.append([f"`{arguments}`", *(f"{float(x):.0f}%" for x in (efficiency, set_up, idle))])
    return table


def jobs(_: argparse.Namespace) -> Table:
    timed = ["20", "20 --distinct", "20 --checkpoint FILE", "20 --queen 3,7", "heatmap 16",
             "list 15"]
    times = map(duration, medians_in_turns(timed))
    return table_of(["Arguments", "CPU time"], [f"`{job}`" for job in timed], times)


def rewrite(name: str, table: Table) -> None:
    """The page has a comment with a table's name on the line before it."""
    rows: Table = [table[0], ["---"] * len(table[0]), *table[1:]]
    text = "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
    marker = f"<!-- {name} -->\n"
    page, found = re.subn(rf"{marker}(\|.*\n)*", marker + text, PAGE.read_text())
    if found != 1:
        sys.exit(f"{PAGE} has no place for the table '{name}'")
    PAGE.write_text(page)


def main() -> None:
    makers = machine, counts, kernels, jobs, projections, profile, traffic, threads
    tables = {make.__name__: make for make in makers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", nargs=2, metavar=("NAME", "COMMAND"),
                        help="another counter and its command for one thread; {n} is the size")
    parser.add_argument("--only", nargs="+", choices=tables, default=tables,
                        help="make just these tables")
    options = parser.parse_args()
    if "counts" in options.only and not options.peer:
        parser.error("the table of counts needs --peer")
    with tempfile.TemporaryDirectory() as folder:
        options.folder = Path(folder)
        for name in options.only:
            print(name, file=sys.stderr)
            rewrite(name, tables[name](options))


if __name__ == "__main__":
    main()

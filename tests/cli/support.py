"""What the tests of the command share. Meson names the programs in the environment."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
NQUEENS = os.environ.get("NQUEENS", str(TESTS.parent / "build" / "nqueens"))
PATIENCE = 300  # seconds; only a hang takes this long


def table(name):
    """The rows of a file in tests/data, as dictionaries of strings."""
    with open(TESTS / "data" / name) as lines:
        return list(csv.DictReader((x for x in lines if x[0] != "#"), delimiter="\t"))


PUBLISHED = {int(row["n"]): row["all"] for row in table("counts.tsv") if row["all"] != "-"}


def _launch(arguments, program=NQUEENS, prefix=(), env=None, **options):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("OMP_", "HWLOC_"))}
    return {"args": [*prefix, program, *map(str, arguments)], "env": inherited | (env or {}),
            "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options


def run(*arguments, **options):
    """Runs the command to its end. Takes subprocess's options, `program`, and `prefix` for a
    launcher such as taskset. `env` adds to the environment."""
    return subprocess.run(**_launch(arguments, **options), timeout=PATIENCE)


def redirected(redirections):
    """A `prefix` that starts the program under a shell's redirections, such as "2>&-"."""
    return ["sh", "-c", f'exec "$0" "$@" {redirections}']


def info(**options):
    return json.loads(run("info", "--format", "json", check=True, **options).stdout)


class CommandTest(unittest.TestCase):
    def temporary_folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def start(self, *arguments, **options):
        """As run, but returns the live process. It is killed when the test ends."""
        process = subprocess.Popen(**_launch(arguments, **options))
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def output(self, *arguments, **options):
        """Standard output of a run that must succeed."""
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, 0, f"{arguments}: {done.stderr}")
        return done.stdout

    def records(self, *arguments, **options):
        lines = self.output(*arguments, "--format", "json", **options).splitlines()
        return [json.loads(line) for line in lines]

    def record(self, *arguments, **options):
        (only,) = self.records(*arguments, **options)
        return only

    def assert_refused(self, arguments, cause, status=2, **options):
        """The run must print no result, and its message must hold `cause`."""
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, status, f"{arguments}: {done.stderr}")
        self.assertFalse(done.stdout, arguments)
        self.assertIn(cause, done.stderr)

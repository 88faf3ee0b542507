"""nqueens-mpi, with all ranks on this machine, over shared memory and loopback."""

import json
import os
import signal
import unittest
from pathlib import Path

from checkpoints import JOB, PUBLISHED, TOTAL, LongRunTest, read_units, run, sql
from support import redirected

LOCAL = ["--allow-run-as-root", "--oversubscribe", "--mca", "pml", "ob1", "--mca", "btl",
         "self,vader", "--mca", "oob_tcp_if_include", "lo", "--mca", "plm", "isolated"]


def on_ranks(ranks, fault=None, bind="none"):
    # Open MPI does not free all that it allocates.
    return {"prefix": [os.environ["MPIRUN"], *LOCAL, "--bind-to", bind, "-np", str(ranks)],
            "program": os.environ["FAULTY_NQUEENS_MPI" if fault else "NQUEENS_MPI"],
            "env": {"FAULT": fault or "", "ASAN_OPTIONS": "detect_leaks=0"}}


def ranks_of(launcher):
    return sorted(int(pid) for task in Path(f"/proc/{launcher.pid}/task").iterdir()
                  for pid in (task / "children").read_text().split())


class Mpi(LongRunTest):
    def launch(self, *arguments, **options):
        process = self.start(*arguments, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)  # a kill would leave the ranks behind
        return process

    def test_one_two_and_three_ranks(self):
        for ranks in (1, 2, 3):
            records = self.records("0..14", "-t", 2, **on_ranks(ranks))
            self.assertEqual([(r["solutions"], r["threads"]) for r in records],
                             [(PUBLISHED[n], 2 * ranks) for n in range(15)])

    def test_constraints_kinds_and_shards(self):
        board = "X.X.........\n" + "............\n" * 10 + ".....Q......\n"
        for index, job in enumerate([["--distinct"], ["--board", "-", "--queen", "2,3"],
                                     ["--white-rows", "3f"]]):
            self.assertEqual(self.output("count", 12, *job, "--checkpoint", index, "--shard", "1/2",
                                         input=board, **on_ranks(2)), "")
            self.assertEqual(self.output(12, *job, "--checkpoint", index, input=board),
                             self.output(12, *job, input=board))

    def test_a_total_past_64_bits_survives(self):
        done = run(*JOB, "--format", "json", **on_ranks(3, "huge"))
        record = json.loads(done.stdout)
        self.assertEqual((done.returncode, int(record["solutions"])), (3, record["units"] << 64))

    def test_any_rank_may_be_killed_and_any_number_resume(self):
        count, saved = [*JOB, "--checkpoint", "a.db", "-t", 1], 0
        for ranks, victim in [(3, 2), (2, 0)]:
            process = self.launch(*count, **on_ranks(ranks, "slow"))
            saved = self.await_units(process, "a.db", saved)
            os.kill(ranks_of(process)[victim], signal.SIGKILL)
            self.assertNotIn(TOTAL, process.communicate()[0])
            self.assertNotEqual(process.returncode, 0)
            self.assertGreaterEqual(len(read_units("a.db")), saved)
            saved = len(read_units("a.db"))
        self.assertEqual(self.output(*count, **on_ranks(3)), TOTAL)
        self.output("audit", "a.db", "--sample", 100)

    def test_every_rank_works_and_the_time_limit_saves(self):
        count = [*JOB, "--checkpoint", "a.db", "-t", 1]
        for limit in (1, 4, 16):  # a loaded machine may need longer
            self.assert_refused([*count, "--time-limit", limit], "time limit", 4,
                                **on_ranks(3, "slow"))
            ranks = sql("a.db", "SELECT DISTINCT rank FROM runs ORDER BY rank")
            if len(ranks) == 3:
                break
        self.assertEqual(ranks, [(0,), (1,), (2,)])
        self.assertEqual(self.output(*count), TOTAL)

    def test_errors_are_printed_once_and_end_every_rank(self):
        Path("notes").write_text("my notes\n")
        for line, cause in [("33", "from 0 to 32"), ("8 -t 0", "--threads"),
                            ("8 --checkpoint notes", "not an nqueens checkpoint")]:
            done = run(*line.split(), **on_ranks(3))
            self.assertEqual((done.returncode, done.stderr.count(cause)), (2, 1), done.stderr)
        self.assertEqual(self.output("--help", **on_ranks(2)).count("Usage: nqueens-mpi"), 1)

    def test_closed_descriptors(self):
        for closing, status, printed in [("0<&- 2>&-", 0, "92\n"), ("1>&-", 1, "")]:
            options = on_ranks(2)
            options["prefix"] += redirected(closing)
            done = run(8, "--checkpoint", f"{status}.db", "--progress", **options)
            self.assertEqual((done.returncode, done.stdout), (status, printed), done.stderr)
            self.assertEqual("the output: Bad file descriptor" in done.stderr, status == 1)
            self.assertEqual(self.output("merge", f"{status}.db"), "92\n")

    def test_a_bound_rank_is_warned_of(self):
        if os.cpu_count() < 2:
            self.skipTest("binding changes nothing on one CPU")
        for bind, threads, warned in [("core", 16, True), ("core", 1, False)]:
            done = run(8, "-t", threads, **on_ranks(1, bind=bind))
            if done.returncode and "bind" in done.stderr:
                self.skipTest("mpirun cannot bind here")
            machine = self.record("info", prefix=on_ranks(1, bind=bind)["prefix"])
            if machine["cpus"] == os.cpu_count():
                self.skipTest("this machine has one core")
            self.assertEqual((done.stdout, "bound to one core" in done.stderr), ("92\n", warned))


if __name__ == "__main__":
    unittest.main()

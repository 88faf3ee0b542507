"""Shards, merge and audit."""

import os
import re
import shutil
import unittest

from checkpoints import JOB, PUBLISHED, TOTAL, LongRunTest, faulty, read_units, run, write_units


class Merge(LongRunTest):
    def shards(self, job, count, only=None):
        paths = {shard: f"{shard}-of-{count}.db" for shard in only or range(1, count + 1)}
        for shard, path in paths.items():
            self.assertEqual(self.output(*job, "--shard", f"{shard}/{count}", "--checkpoint", path),
                             "")
        return list(paths.values())

    def test_shards_partition_the_units(self):
        for job, count in [(JOB, 1), (JOB, 5), ([15], 7), ([5], 30)]:
            paths = self.shards(job, count)
            self.assertEqual(self.output("merge", *paths), PUBLISHED[job[0]] + "\n")
            self.assertEqual(sum(len(read_units(path)) for path in paths),
                             self.status(*paths)["units_total"])

    def test_gaps_name_the_shards(self):
        paths = self.shards(JOB, 8, only=[1, 3, 7, 8])
        write_units(paths[3], dict(list(read_units(paths[3]).items())[1:]))
        self.assert_refused(["merge", *paths, "-o", "all.db"], "shards of 8: 2, 4-6, 8", 4)
        self.assertEqual(self.status(*paths)["unfinished_shards"], "2, 4-6, 8")
        self.assertEqual(self.status("all.db"), self.status(*paths))
        self.assertEqual(self.output(*JOB, "--checkpoint", "all.db"), TOTAL)

    def test_overlaps_count_once(self):
        halves, thirds = self.shards(JOB, 2), self.shards(JOB, 3)
        self.assertEqual(self.output("merge", *halves, *thirds, *halves), TOTAL)
        self.assertEqual(self.status(*halves, *halves), self.status(*halves))
        for _ in range(2):
            self.assertEqual(self.output("merge", *halves, "-o", halves[0]), TOTAL)
        self.assertEqual(self.status(halves[0])["runs"], 2)

    def test_overlaps_that_disagree(self):
        paths = self.shards(JOB, 2)
        units = read_units(shutil.copy(paths[1], "wrong.db"))
        write_units("wrong.db", units | {max(units): units[max(units)] + 1})
        self.assert_refused(["merge", *paths, "wrong.db"], f"disagree on unit {max(units)}:", 3)
        before = read_units(paths[0])
        self.assert_refused(["merge", *paths, "wrong.db", "-o", paths[0]], "disagree", 3)
        self.assertEqual(read_units(paths[0]), before)
        self.assert_refused(["merge", *paths, "wrong.db", "-o", "new.db"], "disagree", 3)
        self.assertFalse(os.path.exists("new.db"))

    def test_carries_survive_and_a_wrong_total_exits_3(self):
        for shard in (1, 2):
            self.output(*JOB, "--shard", f"{shard}/2", "--checkpoint", shard, **faulty("huge"))
        done = run("merge", 1, 2, "-o", "all.db")
        self.assertEqual((done.returncode, int(done.stdout)),
                         (3, self.status("all.db")["units_total"] << 64))


class Audit(LongRunTest):
    def test_it_catches_a_wrong_value_with_a_valid_checksum(self):
        for engine in ["join", "search"]:
            path = engine + ".db"
            self.output(12, "--engine", engine, "--checkpoint", path)
            units = read_units(path)
            record = self.record("audit", path, "--sample", 10**9)
            self.assertEqual(record["units_confirmed"], len(units))
            # The two errors cancel, so only an audit can find them.
            donor = max(units, key=units.get)
            taker = next(unit for unit in units if unit != donor)
            write_units(path, units | {donor: units[donor] - 1, taker: units[taker] + 1})
            self.assertEqual(self.output("merge", path), PUBLISHED[12] + "\n")
            done = run("audit", path, "--sample", len(units))
            self.assertEqual((done.returncode, done.stdout), (3, ""))
            self.assertRegex(done.stderr, f"unit ({donor}|{taker}) differs")

    def test_the_printed_seed_repeats_the_sample(self):
        self.output(*JOB, "--checkpoint", "a.db", "--shard", "2/3")
        units = read_units("a.db")
        write_units("a.db", {unit: value + 1 for unit, value in units.items()})

        def audit(*options):
            message = run("audit", "a.db", "--sample", 1, *options).stderr
            return re.search(r"--seed (\d+).*unit (\d+) differs", message, re.DOTALL).groups()
        seed, unit = audit()
        self.assertEqual(audit("--seed", seed), (seed, unit))
        picked = {int(audit("--seed", seed)[1]) for seed in range(12)}
        self.assertGreater(len(picked), 6)
        self.assertLessEqual(picked, units.keys())

    def test_the_time_limit_and_an_empty_checkpoint(self):
        self.assert_refused([26, "--checkpoint", "a.db", "--time-limit", 1e-9, "-t", 1], "limit", 4)
        self.assert_refused(["audit", "a.db"], "no finished unit", 4)
        self.assertIsNone(self.status("a.db")["seconds_left"])
        write_units("a.db", {5000: 1})
        self.assert_refused(["audit", "a.db", "--time-limit", 0.2], "time limit", 4)


if __name__ == "__main__":
    unittest.main()

"""Audits, and how they are recorded."""

import csv
import os
import re
import unittest
from pathlib import Path

from checkpoints import (JOB, PUBLISHED, TOTAL, LongRunTest, faulty, read_results, read_units, run,
                         spoil, write_units)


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
            write_units(path, units | {donor: units[donor] - 8, taker: units[taker] + 8})
            self.assertEqual(self.output("merge", path), PUBLISHED[12] + "\n")
            done = run("audit", path, "--sample", len(units))
            self.assertEqual((done.returncode, done.stdout), (3, ""))
            self.assertRegex(done.stderr, f"unit ({donor}|{taker}) differs")

    def test_the_printed_seed_repeats_the_sample(self):
        self.output(*JOB, "--checkpoint", "a.db", "--shard", "2/3")
        units = read_units("a.db")
        write_units("a.db", {unit: value + 8 for unit, value in units.items()})

        def audit(*options):
            message = run("audit", "a.db", "--sample", 1, "--no-record", *options).stderr
            return re.search(r"--seed (\d+).*unit (\d+) differs", message, re.DOTALL).groups()
        seed, unit = audit()
        self.assertEqual(audit("--seed", seed), (seed, unit))
        picked = {int(audit("--seed", seed)[1]) for seed in range(12)}
        self.assertGreater(len(picked), 6)
        self.assertLessEqual(picked, units.keys())

    def test_the_seed_that_chose_the_pieces_is_evidence(self):
        self.output(14, "--checkpoint", "a.db")
        self.output("audit", "a.db", "--unit", 3, "--seed", 77)
        audits = self.record("status", "a.db", "--evidence")["audits"]
        self.assertEqual([audit["seed"] for audit in audits], [77])

    def test_pieces_add_up_to_their_units(self):
        for job in ["15 --definition join/1", "16 --definition join/1", "14 --definition join/2",
                    "15 --definition join/2 --distinct", "14 --engine join --queen 1,2"]:
            with self.subTest(job):
                path = job.replace("/", "") + ".db"
                self.output(*job.split(), "--checkpoint", path)
                record = self.record("audit", path, "--sample", 18, "--seed", 1, "--pieces",
                                     "pieces.csv", "-o", "of " + path)
                self.assertEqual(record["units_confirmed"], 18)
                self.assertTrue(0 < record["pieces_checked"] <= record["pieces"], record)
                sums = dict.fromkeys(read_units("of " + path), 0)
                for row in csv.DictReader(Path("pieces.csv").read_text().splitlines()):
                    sums[int(row["unit"])] += int(row["value"])
                self.assertLessEqual(sums.items(), read_units(path).items())
        self.output(10, "--engine", "search", "--checkpoint", "search.db")
        before = Path("pieces.csv").read_text()
        self.assert_refused(["audit", "search.db", "--pieces", "pieces.csv"], "only the join")
        self.assertEqual(Path("pieces.csv").read_text(), before)
        self.assert_refused(["audit", path, "--pieces", path], "checkpoint")
        self.assert_refused(["audit", path, "--pieces", "new.db", "-o", "./new.db"], "cannot share")

    def test_large_units_are_audited_in_pieces(self):
        for definition in ["join/1", "join/2"]:
            path = definition[-1] + ".db"
            self.output(24, "--definition", definition, "--key", "35b", "--checkpoint", path)
            unit = max(read_units(path).items(), key=lambda item: item[1])[0]
            record = self.record("audit", path, "--unit", unit)
            self.assertTrue(0 < record["pieces_checked"] < record["pieces"], record)
            spoil(path, unit)
            self.assert_refused(["audit", path, "--unit", unit], f"unit {unit} differs", 3)

    def test_only_a_whole_audit_overrules_an_audit(self):
        self.output(14, "--checkpoint", "a.db")
        self.output("audit", "a.db", "--unit", 5, "-o", "wrong.db")
        spoil("wrong.db", 5)
        files = ["a.db", "wrong.db"]
        run("audit", *files, "--unit", 5, "--pieces", "pieces.csv", "-o", "pieces.db")
        self.assertEqual(run("merge", *files, "pieces.db").returncode, 3)
        run("audit", *files, "--unit", 5, "--whole", "-o", "whole.db")
        self.assertEqual(self.output("merge", *files, "whole.db"), PUBLISHED[14] + "\n")

    def test_audits_in_pieces_elect_no_value_of_their_own(self):
        self.output(14, "--checkpoint", "a.db")
        for path in ["first.db", "second.db"]:
            self.output("audit", "a.db", "--unit", 5, "--pieces", "pieces.csv", "-o", path)
            spoil(path, 5)
        self.assertEqual(self.status("a.db", "first.db", "second.db")["units_disputed"], 1)
        self.assertEqual(self.record("status", "first.db")["units_done"], 0)

    def test_chosen_units(self):
        self.count_on("node", "a.db")
        self.output("audit", "a.db", "--unit", "3, 8-10", "-o", "out.db")
        self.assertEqual(read_units("out.db").keys(), {3, 8, 9, 10})
        self.output("audit", "a.db", "--unit", "20-29", "--sample", 2, "-o", "two.db")
        self.assertEqual([unit // 10 for unit in read_units("two.db")], [2, 2])
        self.assert_refused(["audit", "a.db", "--unit", 10**9], "no unit 1000000000")

    def test_the_time_limit_and_an_empty_checkpoint(self):
        self.assert_refused([26, "--checkpoint", "a.db", "--time-limit", 1e-9, "-t", 1], "limit", 4)
        self.assert_refused(["audit", "a.db"], "no finished unit", 4)
        self.assertIsNone(self.status("a.db")["seconds_left"])
        write_units("a.db", {5000: 8})
        self.assert_refused(["audit", "a.db", "--time-limit", 0.2], "time limit", 4)

    def test_several_files_each_record_their_own_units(self):
        paths = [self.count_on("node", f"{i}.db", "--shard", f"{i}/3") for i in (1, 2, 3)]
        before, status = [read_units(path) for path in paths], self.status(*paths)
        record = self.record("audit", *paths, "--sample", 60, "--seed", 5)
        self.assertEqual((record["units_stored"], record["units_recorded"]),
                         (status["units_total"], 60))
        self.assertEqual([read_units(path) for path in paths], before)
        self.assertEqual(self.status(*paths), status | {"units_confirmed": 60})
        self.assertEqual(self.output("merge", *paths, "-o", "all.db"), TOTAL)
        evidence = self.record("status", "all.db", "--evidence")
        (audit,) = evidence["audits"]
        self.assertEqual([audit["seed"], audit["units_sampled"], audit["units_confirmed"],
                          audit["units_differed"], evidence["units_audited"]], [5, 60, 60, 0, 60])

    def test_a_failed_audit_leaves_a_dispute(self):
        self.count_on("bad", "a.db")
        write_units("a.db", {7: read_units("a.db")[7]})
        spoil("a.db", 7)
        self.assert_refused(["audit", "a.db"], "host bad, in a.db", 3)
        evidence = self.record("status", "a.db", "--evidence")
        self.assertEqual([evidence["units_disputed"], evidence["audits"][0]["units_differed"]],
                         [1, 1])
        self.assert_refused(["audit", "a.db"], "recount FILE... --disputed", 3)

    def test_files_that_are_not_to_be_written(self):
        self.count_on("node", "a.db")
        self.copy_fixture("v1-odd-search.db", "old.db")
        for path, options, note in [("a.db", ["--no-record"], ""), ("old.db", [], "format 1"),
                                    ("a.db", ["-o", "out.db"], ""),
                                    ("old.db", ["-o", "out.db"], "")]:
            before = Path(path).read_bytes()
            done = run("audit", path, "--sample", 9, *options)
            self.assertEqual((done.returncode, "not recorded" in done.stderr), (0, bool(note)))
            self.assertIn(note, done.stderr)
            self.assertEqual(Path(path).read_bytes(), before)
        self.assertEqual(len(read_results("out.db")), 18)
        self.assertIsNone(self.status("out.db")["seconds_left"])

    def test_a_running_count_is_not_disturbed(self):
        process = self.start(*JOB, "--checkpoint", "a.db", **faulty("slow"))
        saved = self.await_units(process, "a.db")
        done = run("audit", "a.db", "--sample", 1)
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, "not recorded.*locked")
        self.await_units(process, "a.db", saved)

    def test_a_warning_comes_first_where_a_unit_takes_long(self):
        self.assert_refused([30, "--checkpoint", "a.db", "--time-limit", 1e-3, "-t", 1], "limit", 4)
        write_units("a.db", {5000: 8})
        process = self.start("audit", "a.db", "-t", 1, "--whole")
        self.assertIn("--seed", process.stderr.readline())
        self.assertRegex(process.stderr.readline(), r"roughly \d+[hd] ")
        process.kill()
        os.remove("a.db")
        self.assertNotIn("roughly", run("audit", self.count_on("node", "a.db")).stderr)


if __name__ == "__main__":
    unittest.main()

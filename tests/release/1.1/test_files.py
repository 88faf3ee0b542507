"""Files that release 1.1 wrote keep their meaning. Every expected value is what it printed."""

import csv
import hashlib
import json
import shutil
import sys
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent.parent
sys.path[:0] = [str(TESTS / "cli"), str(TESTS / "store")]
from checkpoints import PUBLISHED, LongRunTest  # noqa: E402
from support import table  # noqa: E402

REPORTS = TESTS / "data" / "reports"
JOINS = table("checkpoints/1.1/joins.tsv")


def digest(rows, *columns):
    text = "".join(",".join(str(row[column]) for column in columns) + "\n" for row in rows)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Checkpoints(LongRunTest):
    """The joins are too large to finish here, so each test counts a few units at most."""

    def units_digest(self, path):
        rows = csv.DictReader(self.output("status", path, "--units").splitlines())
        return digest(rows, "unit", "value", "white_rows", "turns", "weight")

    def each_join(self):
        for row in JOINS:
            yield row, self.copy_fixture(f"1.1/join-{row['n']}.db", f"{row['n']}.db")

    def test_the_units_and_the_sizes_of_all_shards_read_the_same(self):
        for row, path in self.each_join():
            self.assertEqual(self.units_digest(path), row["units_digest"])
            shards = self.records("status", path, "--shards")
            self.assertEqual(digest(shards, "units_done", "units_total"), row["shards_digest"])

    def test_a_recount_agrees(self):
        for row, path in self.each_join():
            recount = self.record("recount", path, "--unit", row["recounted"], "-o", "r" + path)
            self.assertEqual(recount["units_agreed"], len(row["recounted"].split(",")))

    def test_a_resumed_count_adds_just_what_the_release_would(self):
        for row, path in self.each_join():
            for shard in [*row["stored_shards"].split(), row["next_shard"]]:
                self.output(row["n"], "--checkpoint", path, "--shard", shard)
            self.assertEqual(self.units_digest(path), row["resumed_digest"])

    def test_an_audit_and_a_recount_still_confirm_their_units(self):
        """The file has a count, an audit of 5 units, and another host's recount of 7."""
        path = self.copy_fixture("1.1/evidence.db", "a.db")
        runs = self.record("status", path, "--evidence")["runs"]
        self.assertEqual([(run["purpose"], run["host"], run["units"]) for run in runs],
                         [("count", "fixture", 1105), ("audit", "fixture", 5),
                          ("recount", "second", 7)])
        self.assertEqual(self.status(path)["units_confirmed"], 12)
        self.assertEqual(self.output("merge", path), PUBLISHED[13] + "\n")


class Reports(LongRunTest):
    def compared(self, path):
        return sorted((row["name"], row["median_seconds"])
                      for row in self.record("compare", path)["rows"])

    def test_every_row_of_a_report_is_compared(self):
        for name in ["score", "counts", "tables"]:
            path = REPORTS / f"1.1-{name}.json"
            rows = json.loads(path.read_text())["benchmarks"]
            self.assertEqual(self.compared(path),
                             sorted((row["run_name"], row["median_seconds"])
                                    for row in rows if "median_seconds" in row))

    def test_a_history_is_compared_and_goes_on(self):
        path = shutil.copyfile(REPORTS / "1.1-history.csv", "history.csv")
        with open(path) as file:
            stored = list(csv.DictReader(file))
        before = self.compared(path)
        self.assertEqual(before, sorted((x["name"], float(x["median_seconds"])) for x in stored))

        # If one thread were all of them, the new row would be compared under both titles.
        self.output("bench", "--size", 12, "--engine", "join", "-t", 1, "--append", path,
                    env={"OMP_NUM_THREADS": "2"})
        after = self.compared(path)
        self.assertEqual(len(after), len(before) + 1)
        self.assertLess(set(before), set(after))
        runs = self.record("compare", path)["runs"]
        self.assertEqual([(run["host"], run["version"]) for run in runs[:4]],
                         [("fixture", "1.1.0")] * 4)


if __name__ == "__main__":
    unittest.main()

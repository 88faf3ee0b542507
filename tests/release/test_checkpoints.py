"""Checkpoints that were written earlier keep their meaning."""

import csv
import shutil
import sys
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(TESTS / "cli"), str(TESTS / "store")]
from checkpoints import LongRunTest, format_of, rewrite_job  # noqa: E402
from support import table  # noqa: E402

FIXTURES = TESTS / "data" / "checkpoints"
JOBS = table("checkpoints/jobs.tsv")
FILES = {path.stem.split("-", 1)[1]: path.name for path in FIXTURES.glob("*.db")}

# From here on the search has tens of millions of batches, and a digest takes a second.
LARGE_SEARCH = 24


class Released(LongRunTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, ".", dirs_exist_ok=True, copy_function=shutil.copyfile)

    def stored_units(self, path):
        rows = csv.DictReader(self.output("status", path, "--units").splitlines())
        return {row["unit"]: (row["value"], row["host"]) for row in rows}

    def test_every_file_has_a_job(self):
        self.assertCountEqual([path.name for path in FIXTURES.glob("*.db")],
                              [f"v{format_of(FILES[row['name']])}-{row['name']}.db"
                               for row in JOBS])

    def test_stored_units_match_a_recount(self):
        for row in JOBS:
            with self.subTest(row["name"]):
                path = FILES[row["name"]]
                stored = len(self.stored_units(path))
                if row["name"] == "white-rows-join":
                    self.assertEqual(stored, 0)
                    continue
                audit = self.record("audit", path, "--sample", stored)
                self.assertEqual(audit["units_confirmed"], stored)

    def test_a_shard_still_has_the_same_units(self):
        for row in JOBS:
            with self.subTest(row["name"]):
                path = FILES[row["name"]]
                before = self.stored_units(path)
                self.output(*row["job"].split(), "--checkpoint", path, "--shard", row["shard"])
                self.assertEqual(self.stored_units(path), before)

    def test_each_resumes_to_its_total_and_keeps_its_units(self):
        for row in JOBS:
            with self.subTest(row["name"]):
                path = FILES[row["name"]]
                before = self.stored_units(path)
                self.assertEqual(self.status(path)["complete"], row["name"].endswith("whole"))
                self.assertEqual(self.output(*row["job"].split(), "--checkpoint", path),
                                 row["total"] + "\n")
                self.assertLessEqual(before.items(), self.stored_units(path).items())
                self.assertEqual(self.record("merge", path)["solutions"], row["total"])

    def test_a_distinct_job_of_any_size_opens(self):
        """Such a job chains three sums. A reader checks the digest of all their batches."""
        for row in table("distinct-jobs.tsv"):
            size = int(row["n"])
            if row["engine"] == "search" and LARGE_SEARCH <= size < 32:
                continue
            with self.subTest(size=size, engine=row["engine"]):
                shutil.copyfile("v1-distinct-odd-join.db", "a.db")
                nothing = " ".join(["0"] * size)
                squares = {"open": " ".join([f"{2**size - 1:x}"] * size),
                           "queens": nothing, "blocked": nothing}
                for column, value in (row | squares).items():
                    rewrite_job("a.db", column, value)
                self.assertEqual(self.status("a.db")["units_total"], int(row["units"]))


if __name__ == "__main__":
    unittest.main()

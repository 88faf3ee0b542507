"""Files that release 1.2 wrote keep their meaning. Every expected value is what it printed."""

import csv
import hashlib
import json
import os
import shutil
import sys
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent.parent
sys.path[:0] = [str(TESTS / "cli"), str(TESTS / "store")]
from checkpoints import PUBLISHED, LongRunTest, on_host, read_results  # noqa: E402
from support import table  # noqa: E402

REPORTS = TESTS / "data" / "reports"
JOINS = table("checkpoints/1.2/joins.tsv")
SUBTOTALS = {(row["n"], row["key"]): row["subtotal"] for row in table("keys.tsv")}
FINDINGS = "nqueens-a0994bd46d661aec.findings"


def digest(rows, *columns):
    text = "".join(",".join(str(row[column]) for column in columns) + "\n" for row in rows)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_csv(path):
    with open(path) as file:
        return list(csv.DictReader(file))


class LargeCounts(LongRunTest):
    """Each file has one key of join/2. They are too large to finish, so a test counts few units."""

    def units_digest(self, path):
        rows = csv.DictReader(self.output("status", path, "--units").splitlines())
        return digest(rows, "unit", "value", "weight", "key", "even_columns", "odd_columns")

    def shards_digest(self, path):
        return digest(self.records("status", path, "--shards"), "units_done", "units_total")

    def each_join(self):
        for row in JOINS:
            yield row, self.copy_fixture(f"1.2/join-{row['n']}.db", f"{row['n']}.db")

    def test_the_units_and_the_sizes_of_all_shards_read_the_same(self):
        for row, path in self.each_join():
            self.assertEqual(self.units_digest(path), row["units_digest"])
            self.assertEqual(self.shards_digest(path), row["shards_digest"])

    def test_a_recount_agrees(self):
        for row, path in self.each_join():
            recount = self.record("recount", path, "--unit", row["recounted"], "-o", "r" + path)
            self.assertEqual(recount["units_agreed"], len(row["recounted"].split(",")))

    def test_a_stored_key_has_the_subtotal_of_the_first_definition(self):
        for row, path in self.each_join():
            before = read_results(path)
            self.assertEqual(self.output(row["n"], "--checkpoint", path, "--key", row["key"]),
                             SUBTOTALS[row["n"], row["key"]] + "\n")
            self.assertEqual(read_results(path), before)

    def test_a_resumed_count_adds_just_what_the_release_would(self):
        path = self.copy_fixture("1.2/join-25.db", "a.db")
        before = read_results(path)
        self.output(25, "--checkpoint", path, "--shard", "9000,30000,65536/65536")
        self.assertEqual(read_results(path), before)
        self.output(25, "--checkpoint", path, "--shard", "4/65536")
        self.assertEqual(self.units_digest(path), "8f5ba014fcd259cb")


class SmallCounts(LongRunTest):
    def test_a_stored_shard_merges_with_new_ones(self):
        for size, name in [(14, "v2-star-join.db"), (15, "v2-odd-star-join.db")]:
            rest = f"{size}.db"
            self.output(size, "--definition", "join/2", "--shard", "1,3/3", "--checkpoint", rest)
            files = [self.copy_fixture(name), rest]
            self.assertEqual(self.output("merge", *files), PUBLISHED[size] + "\n")
            self.assertEqual(self.status(*files)["units_confirmed"], 0)

    def test_every_kind_of_run_still_gives_its_evidence(self):
        """A list of shards, the rest, an audit of whole units, one in pieces, and a recount."""
        evidence = self.record("status", self.copy_fixture("1.2/evidence.db", "a.db"), "--evidence")
        fields = ["purpose", "host", "kernel", "shard", "shard_count", "units"]
        self.assertEqual([[run[field] for field in fields] for run in evidence["runs"]],
                         [["count", "fixture", "avx512", 0, 5, 62],
                          ["count", "fixture", "avx512", 0, 0, 30],
                          ["audit", "fixture", "plain", 0, 0, 5],
                          ["audit", "fixture", "pieces", 0, 0, 3],
                          ["recount", "second", "avx512", 0, 0, 7]])
        self.assertEqual([evidence["units_" + state]
                          for state in ["confirmed", "audited", "confirmed_across_hosts"]],
                         [15, 8, 7])

    def test_a_whole_count_resumes_and_agrees_with_a_new_one(self):
        path = self.copy_fixture("1.2/evidence.db", "a.db")
        before = read_results(path)
        self.assertEqual(self.output(16, "--checkpoint", path), PUBLISHED[16] + "\n")
        self.assertEqual(read_results(path), before)
        self.output(16, "--definition", "join/2", "--checkpoint", "b.db")
        merged = self.record("merge", path, "b.db")
        self.assertEqual(merged["solutions"], PUBLISHED[16])
        self.assertEqual(merged["digest"],
                         "3505244d1afbcec8576ee204126e075ecda65224a871a0b88c88678e4cc243cb")

    def test_an_audit_gives_the_same_pieces(self):
        """A referee may hold them, and names a piece by these columns."""
        path = self.copy_fixture("1.2/evidence.db", "a.db")
        self.output("audit", path, "--unit", "5-7", "--pieces", "pieces.csv")
        columns = ["unit", "even_columns", "row_turn", "column_turn", "value"]
        pieces = sorted(read_csv("pieces.csv"), key=lambda row: [row[x] for x in columns])
        self.assertEqual(digest(pieces, *columns), "9195733a9507b02a")


class Findings(LongRunTest):
    """Unit 7 of disputed.db was spoilt. An audit found that, and recorded nothing in the file."""

    def setUp(self):
        super().setUp()
        self.copy_fixture("1.2/disputed.db", "a.db")

    def disputes(self, **options):
        return [(dispute["unit"], sorted((x["value"], x["host"]) for x in dispute["results"]))
                for dispute in self.record("status", "a.db", "--evidence", **options)["disputes"]]

    def test_they_are_read_in_either_place(self):
        own = {"env": {"XDG_STATE_HOME": str(Path.cwd() / "state")}}
        os.makedirs("state/nqueens")
        for folder in [".", "state/nqueens"]:
            self.assertEqual(self.disputes(**own), [])
            path = self.copy_fixture("1.2/" + FINDINGS, Path(folder, FINDINGS))
            self.assertEqual(self.disputes(**own),
                             [(7, [("35082", "second"), ("35090", "fixture")])])
            self.assert_refused(["merge", "a.db"], "disputed", 3, **own)
            os.remove(path)

    def test_a_further_host_settles_them_in_the_same_file(self):
        self.copy_fixture("1.2/" + FINDINGS, FINDINGS)
        self.output("recount", "a.db", "--disputed", "-o", "fix.db", **on_host("third"))
        self.assertCountEqual(os.listdir(), ["a.db", "fix.db", FINDINGS])
        self.assertEqual(self.output("merge", "a.db"), PUBLISHED[14] + "\n")


class Reports(LongRunTest):
    FIGURES = ["median_seconds", "cpu_seconds", "peak_memory_bytes", "clock_hz"]

    def figures(self, rows, name="name"):
        return [(row[name], row.get("warnings") or "",
                 *(float(row.get(figure) or 0) for figure in self.FIGURES)) for row in rows]

    def test_every_row_of_a_report_is_compared(self):
        for name in ["score", "counts", "tables"]:
            path = REPORTS / f"1.2-{name}.json"
            report, compared = json.loads(path.read_text()), self.record("compare", path)
            medians = [row for row in report["benchmarks"] if "median_seconds" in row]
            self.assertCountEqual(self.figures(compared["rows"]), self.figures(medians, "run_name"))
            (run,) = compared["runs"]
            self.assertEqual(run["warnings"], report["warnings"])
            for field in ["label", "commit", "smt"]:
                self.assertEqual(run[field], report["context"].get(field) or None)

    def test_a_history_is_compared(self):
        """It began as 1.1-history.csv, and has gained the new columns and three runs."""
        path = REPORTS / "1.2-history.csv"
        compared = self.record("compare", path)
        self.assertCountEqual(self.figures(compared["rows"]), self.figures(read_csv(path)))
        self.assertEqual([(run["version"], run["label"]) for run in compared["runs"]],
                         [("1.1.0", None)] * 4 +
                         [("1.2.0", label) for label in [None, 'SMT off, "new" fan', None]])

    def test_a_history_goes_on_and_keeps_every_cell(self):
        for name, options in [("history", []), ("burn-in", ["--duration", "0.01s"])]:
            path = shutil.copyfile(REPORTS / f"1.2-{name}.csv", name + ".csv")
            before = read_csv(path)
            self.output("bench", "--size", 8, "--engine", "join", "-t", 1, *options,
                        "--append", path)
            *kept, added = [{column: row[column] for column in before[0]} for row in read_csv(path)]
            self.assertEqual(kept, before)
            self.assertEqual((added["n"], added["engine"]), ("8", "join"))


if __name__ == "__main__":
    unittest.main()

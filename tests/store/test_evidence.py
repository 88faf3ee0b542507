"""What the files tell a referee, and the meaning of exported units."""

import csv
import hashlib
import json
import os
import unittest
from collections import Counter
from pathlib import Path

from checkpoints import PUBLISHED, LongRunTest, read_units, rewrite_runs, run, spoil
from support import NQUEENS, info


def solutions(size, placed=()):
    row = len(placed)
    if row == size:
        yield placed
    for column in range(size):
        if all(abs(column - other) not in (0, row - above) for above, other in enumerate(placed)):
            yield from solutions(size, (*placed, column))


def number(bits):
    return sum(bit << place for place, bit in enumerate(bits))


class Evidence(LongRunTest):
    def test_a_unit_of_a_constrained_board_is_one_row_set(self):
        self.output(9, "--engine", "join", "--block", "1,3", "--checkpoint", "a.db")
        expected = Counter(number((row + column + 1) % 2 for row, column in enumerate(board))
                           for board in solutions(9) if board[0] != 2)
        rows = list(csv.DictReader(self.output("status", "a.db", "--units").splitlines()))
        self.assertEqual({(row["turns"], row["weight"]) for row in rows}, {("1", "1")})
        self.assertEqual(+Counter({int(row["white_rows"], 16): int(row["value"]) for row in rows}),
                         expected)

    def test_only_the_joins_units_have_row_sets(self):
        def row_sets(*job):
            self.output(*job, "--checkpoint", len(job))
            exported = self.output("status", len(job), "--units").splitlines()
            return [row["white_rows"] for row in csv.DictReader(exported)]
        plain = row_sets(12, "--engine", "join")
        distinct = row_sets(12, "--engine", "join", "--distinct")
        self.assertEqual(distinct[:len(plain)], plain)
        self.assertEqual(set(distinct[len(plain):]), {""})

    def test_the_record(self):
        paths = [self.count_on("alpha", "a.db"), self.count_on("beta", "b.db", "--shard", "1/3"),
                 self.count_on("alpha", "c.db", "--shard", "2/3"),
                 self.copy_fixture("v1-odd-search.db")]
        sizes = [len(read_units(path)) for path in paths]
        evidence = self.record("status", *paths[:3], "--evidence")
        self.assertEqual([evidence[key] for key in [
            "solutions", "check", "definition", "units_confirmed", "units_confirmed_across_hosts",
            "hosts", "confirming_hosts"]],
            [PUBLISHED[13], "match", "search/1", sizes[1] + sizes[2], sizes[1], 2, 2])
        self.assertAlmostEqual(evidence["fraction_confirmed"], 2 / 3, delta=0.02)

        evidence, machine = self.record("status", *paths, "--evidence"), info()
        self.assertEqual([(each["host"], each["units"]) for each in evidence["runs"]],
                         list(zip(["alpha", "beta", "alpha", "fixture"], sizes)))
        self.assertEqual([(each["cpu"], each["compiler"]) for each in evidence["runs"]],
                         [(machine["cpu"] or None, machine["compiler"])] * 3 + [(None, None)])
        self.assertRegex(evidence["runs"][0]["commit"] or "", "^([0-9a-f]{40}(-dirty)?)?$")
        hashes = [hashlib.sha256(Path(path).read_bytes()).hexdigest() for path in paths]
        self.assertEqual([(file["sha256"], file["bytes"]) for file in evidence["files"]],
                         list(zip(hashes, map(os.path.getsize, paths))))
        page = self.output("status", *paths, "--evidence")
        for text in [f"| Total | {PUBLISHED[13]} |", "| beta |", *hashes]:
            self.assertIn(text, page)

    def test_the_digest_is_the_same_however_the_count_was_sharded(self):
        units = read_units(self.count_on("alpha", "a.db"))
        lines = "".join(f"{unit},{value}\n" for unit, value in sorted(units.items()))
        digest = hashlib.sha256(lines.encode()).hexdigest()
        shards = [self.count_on("beta", f"{i}.db", "--shard", f"{i}/3") for i in (3, 1, 2)]
        for command in [["merge"], ["status", "--evidence"]]:
            for paths, expected in [(["a.db"], digest), (shards, digest), (shards[1:], None)]:
                done = run(*command, *paths, "--format", "json")
                self.assertEqual(json.loads(done.stdout)["digest"], expected)

    def test_the_commands_in_the_report_run_as_they_stand(self):
        paths = [self.count_on("alpha", f"./{name}", "--shard", f"{shard}/2", job=[12])[2:]
                 for shard, name in enumerate(["-it's $(a) b.db", "```.db"], 1)]
        evidence = json.loads(self.output("status", "--evidence", "--format", "json", "--", *paths))
        page = self.output("status", "--evidence", "--", *paths)
        self.assertIn("**0.00% of the work is confirmed across", page.splitlines()[2])
        script = page.partition("```sh\n")[2].removesuffix("```\n")
        os.symlink(Path(__file__).resolve().parents[2] / "examples", "examples")
        output = self.output("-ec", script, program="sh", env={
            "PATH": os.path.dirname(NQUEENS) + os.pathsep + os.environ["PATH"]})
        self.assertEqual([line.split()[0] for line in output.splitlines()[:4]],
                         [*(file["sha256"] for file in evidence["files"]), PUBLISHED[12],
                          evidence["digest"]])
        self.assertIn(f"\ntotal {PUBLISHED[12]}\ndigest {evidence['digest']}\n", output)
        self.assertIn(", as listed\nestimate ", output)
        self.assertEqual(output.splitlines()[-1], "0")

    def test_the_verifier_is_offered_only_for_what_it_can_check(self):
        for number, job in enumerate([[9, "--queen", "1,3"], [9, "--block", "1,3"], [3],
                                      [9, "--distinct"], [9, "--white-rows", "0x7"],
                                      [9, "--shard", "1/2"], [9, "--engine", "search"]]):
            self.output("--engine", "join", *job, "--checkpoint", number)
            self.assertNotIn("./verify", self.output("status", number, "--evidence"), job)

    def test_gaps_and_disputes_give_no_total(self):
        self.count_on("alpha", "a.db", "--shard", "1/2")
        spoil(self.count_on("beta", "b.db"), 0)
        for paths, problem in [(["a.db"], "units are missing"), (["a.db", "b.db"], "disputed")]:
            evidence = self.record("status", *paths, "--evidence")
            self.assertIsNone(evidence["solutions"])
            self.assertIn(problem, evidence["problem"])
            self.assertNotIn("| Total", self.output("status", *paths, "--evidence"))

    def test_names_stay_text(self):
        path = self.count_on("node", os.fsdecode(b"caf\xe9.db"))
        rewrite_runs(path, "host", "a|<b>\n_é_\x9b")
        evidence = self.record("status", path, "--evidence")
        self.assertEqual([evidence["files"][0]["path"], evidence["runs"][0]["host"]],
                         ["caf?.db", "a|<b>?_é_??"])
        self.assertIn(r"| a\|\<b\>?\_é\_?? |", self.output("status", path, "--evidence"))

    def test_text_that_looks_like_a_number_or_a_date_is_quoted(self):
        path = self.count_on("1e5", "a.db", "--shard", "1/4")
        self.assertIn(',"2-4",', self.output("status", path, "--format", "csv"))
        self.assertIn(',"1e5",', self.output("status", path, "--units"))

    def test_views_that_do_not_go_together(self):
        self.assert_refused(["status", "a.db", "--evidence", "--shards"], "only one")
        self.assert_refused(["status", "a.db", "--evidence", "--format", "csv"], "not CSV")


if __name__ == "__main__":
    unittest.main()

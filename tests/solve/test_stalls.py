"""Boards that one method finds easy, and on which another would work for minutes or for ever."""

import json
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "cli"))
from support import CommandTest  # noqa: E402


def grid(size, is_open):
    return "".join("".join("." if is_open(row, column) else "X" for column in range(size)) + "\n"
                   for row in range(size))


CORNERS = grid(32, lambda row, column: abs(row - column) > 8)  # the sums of diagonals refute it
TILES = grid(24, lambda row, column: row // 2 % 2 == column // 2 % 2)  # and this, by colours
BAND = grid(24, lambda row, column: abs(row - column) <= 12)  # has very many solutions


class Stalls(CommandTest):
    def test_counts_and_listings_use_the_proofs_of_solve(self):
        for command in ("count", "heatmap"):
            self.assertEqual(self.record(command, "--board", "-", input=CORNERS)["solutions"], "0")
        for skip in (0, 10**6):
            self.assertEqual(self.output("list", "--board", "-", "--skip", skip, input=CORNERS), "")

    def test_an_engine_that_is_named_does_its_own_work(self):
        for choice in (["--engine", "search"], ["--definition", "search/1"]):
            self.assert_refused(["--board", "-", *choice, "--time-limit", 0.2, "-t", 1],
                                "time limit", status=4, input=CORNERS)

    def test_a_crowded_colour_is_refuted(self):
        self.assert_refused(["solve", "--board", "-"], "there is none", status=5, input=TILES)
        for size, rows in ((26, "3ff0fff"), (28, "7ff0ffe")):
            listing = self.output("list", size, "--white-rows", rows, "--format", "json")
            self.assertEqual(json.loads(listing), [])

    def test_a_listing_passes_over_barren_branches(self):
        first = self.output("list", "--board", "-", "--limit", 1, "--format", "columns", input=BAND)
        columns = [int(word) - 1 for word in first.split()]
        self.assertEqual(sorted(columns), list(range(24)))
        self.assertLessEqual(max(abs(row - column) for row, column in enumerate(columns)), 12)
        self.output("check", input=first)

    def test_a_long_count_says_so_and_points_to_solve(self):
        path = self.temporary_folder() / "band.txt"
        path.write_text(grid(30, lambda row, column: abs(row - column) <= 20))
        process = self.start("count", "--board", path, "-t", 1)
        self.assertRegex(process.stderr.readline(), "may take about .*nqueens solve")

    def test_the_limit_is_on_the_open_rows(self):
        size = 5003
        columns = [str(2 * row % size + 1) if row % 100 else "." for row in range(size)]
        path = self.temporary_folder() / "completion.txt"
        path.write_text(" ".join(columns))
        self.output("check", "--board", path, input=self.output("solve", "--board", path))


if __name__ == "__main__":
    unittest.main()

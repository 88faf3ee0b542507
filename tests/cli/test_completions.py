"""Fixed queens and blocked squares."""

import csv
import unittest
from random import Random

import naive
from support import TESTS, CommandTest, run

NAUCK = TESTS / "data" / "boards" / "nauck.txt"
NAUCK_SOLUTIONS = "5 1 8 4 2 7 3 6\n5 7 1 4 2 8 6 3\n"
CLEAN = ".Q...\n.....\n....X\n.....\n.....\n"


def staircase(size):
    """A solution's columns, for an even size that is 2 more than a multiple of 6."""
    half = [(2 * row + size // 2 - 1) % size for row in range(size // 2)]
    return half + [size - 1 - column for column in reversed(half)]


def queen_options(squares):
    return [f"--queen={row + 1},{column + 1}" for row, column in squares]


class Completions(CommandTest):
    def test_naucks_puzzle(self):
        for board in (["--board", NAUCK], [8, "--board", NAUCK], [8, "--queen=4,4", "--queen=5,2"]):
            self.assertEqual(self.output(*board), "2\n")
            self.assertEqual(self.output("list", *board, "--format", "columns"),
                             NAUCK_SOLUTIONS)

    def test_random_boards_agree_with_the_naive_solver(self):
        random, solved = Random(6), 0
        for size in range(1, 15):
            for fullness in (0.03, 0.15, 0.3, 0.5, 0.7, 0.9):
                if size > 9 + 8 * fullness:
                    continue
                grid = naive.random_grid(random, size, fullness * random.random(), fullness)
                expected = list(naive.solutions(grid))
                solved += len(expected) > 1
                with self.subTest(grid=grid):
                    board = {"input": "\n".join(grid)}
                    for engine in ("join", "search"):
                        count = self.output("--board", "-", "--engine", engine, **board)
                        self.assertEqual(int(count), len(expected), engine)
                    lines = self.output("list", "--board", "-", "--format", "columns", **board)
                    self.assertEqual([tuple(int(word) - 1 for word in line.split())
                                      for line in lines.splitlines()], expected)
        self.assertGreater(solved, 10)

    def test_engines_agree_on_large_boards(self):
        random = Random(7)
        for size, free in ((14, 13), (14, 11), (20, 13), (20, 9), (26, 12), (32, 11), (32, 1)):
            queens = queen_options(random.sample(list(enumerate(staircase(size))), size - free))
            join, search = (int(self.output(size, *queens, "--engine", engine))
                            for engine in ("join", "search"))
            self.assertEqual(join, search, queens)
            self.assertGreater(join, 0)

    def test_auto_searches_a_board_with_few_free_rows(self):
        random = Random(8)
        for free in (range(14), range(18, 32), range(9, 23), range(0, 28, 2),
                     *(random.sample(range(32), 14) for _ in range(4))):
            fixed = [square for square in enumerate(staircase(32)) if square[0] not in free]
            record = self.record(32, *queen_options(fixed))
            self.assertEqual(record["engine"], "search")
            self.assertGreater(int(record["solutions"]), 0)

    def test_records_say_what_was_counted(self):
        arguments = ("--queen", "5,3", "--board", "-")
        record = self.record(*arguments, input=CLEAN)
        (row,) = csv.DictReader(self.output(*arguments, "--format=csv", input=CLEAN).splitlines())
        for fields in (record, row):
            self.assertEqual([fields[key] for key in ("kind", "queens", "blocked", "check")],
                             ["all", "1,2 5,3", "3,5", "unknown"])

    def test_a_range_keeps_its_queen(self):
        self.assertEqual(self.output("4..6", "--queen", "1,2"), "4\t1\n5\t2\n6\t1\n")

    def test_attacking_queens_are_named(self):
        for first, second in (("2,1", "2,7"), ("1,3", "8,3"), ("1,1", "8,8"), ("2,5", "4,3")):
            for command, nothing in (("count", "0\n"), ("list", "")):
                done = run(command, 8, "--queen", second, "--queen", first)
                self.assertEqual((done.returncode, done.stdout), (0, nothing))
                self.assertIn(f"{first} and {second} attack each other", done.stderr)
        self.assertEqual(run("--board", NAUCK).stderr, "")
        crowded = run("--board", "-", "--engine", "join", input=("Q" * 32 + "\n") * 32)
        self.assertEqual(crowded.stdout, "0\n")
        self.assertEqual(len(crowded.stderr.splitlines()), 6)

    def test_senseless_combinations_are_refused(self):
        for arguments, cause in (
            ([8, "--queen", "9,1"], "9,1 is off a board of size 8"),
            ([8, "--queen", "1,9"], "1,9 is off"),
            ([8, "--queen", "0,1"], "row must be"),
            ([8, "--queen", "1,2,3"], "column must be"),
            ([8, "--queen", "44"], "ROW,COL"),
            (["--queen", "1,1"], "needs N"),
            ([9, "--board", NAUCK], "has size 8, not 9"),
            (["list", 7, "--board", NAUCK], "has size 8, not 7"),
            (["8..9", "--board", NAUCK], "has size 8"),
            (["--board", NAUCK, "--board", NAUCK], "only once"),
            (["--board", NAUCK, "--distinct"], "need the empty board"),
            (["list", "--board", NAUCK, "--distinct"], "need the empty board"),
            (["--board", "-", "--queen", "3,5"], "3,5 stands on a blocked square"),
            (["--board", TESTS / "absent"], "No such file"),
            (["--board", TESTS], "Is a directory"),
        ):
            self.assert_refused(arguments, cause, input=CLEAN)


if __name__ == "__main__":
    unittest.main()

"""The solve command."""

import json
import signal
import unittest
from random import Random

from support import PATIENCE, CommandTest, run


def sparse_board(size, open_per_row, seed):
    random = Random(seed)
    return "".join("".join("." if random.random() * size < open_per_row else "X"
                           for _ in range(size)) + "\n" for _ in range(size))


# With so few squares open, a board of this size is far beyond both searches.
TOO_HARD = sparse_board(600, 11, 2)


class Solve(CommandTest):
    def solution(self, size, *arguments, **options):
        """The columns, from 1, of a board that must be a solution."""
        text = self.output("solve", size, "--format", "columns", *arguments, **options)
        columns = [int(word) for word in text.split()]
        self.assertEqual(sorted(columns), list(range(1, size + 1)))
        for slope in (-1, 1):
            self.assertEqual(len({c + slope * row for row, c in enumerate(columns)}), size)
        return columns

    def test_a_large_empty_board(self):
        self.solution(100000)

    def test_the_default_format_depends_on_the_size(self):
        for size, name in ((100, "board"), (101, "columns")):
            self.assertEqual(self.output("solve", size),
                             self.output("solve", size, "--format", name))

    def test_fixed_queens_and_blocked_squares_are_kept(self):
        self.assertEqual(self.solution(8, "--queen", "d4")[4], 4)
        self.assertEqual(self.solution(1000, "--queen", "1000,7")[999], 7)
        self.assertEqual(self.solution(4, "--block", "1,2"), [3, 1, 4, 2])
        text = sparse_board(500, 100, 1)
        columns = self.solution(500, "--board", "-", input=text)
        self.assertEqual({row[c - 1] for row, c in zip(text.split(), columns)}, {"."})

    def test_the_seed_alone_chooses_the_board(self):
        for arguments in ([60], [60, "--queen", "1,1"]):
            boards = [self.solution(*arguments, "--seed", seed, "-t", 1) for seed in range(4)]
            self.assertEqual(len(set(map(tuple, boards))), 4)
            self.assertEqual(self.solution(*arguments, "--seed", 3, "-t", 5), boards[3])
            self.assertEqual(self.solution(*arguments), boards[0])

    def test_no_solution_is_status_5(self):
        for arguments, cause in (
            ([3], "proved that there is none"),
            ([6, "--queen", "1,1"], "proved that there is none"),
            ([1000, "--queen", "1,1", "--queen", "9,9"], "1,1 and 9,9 attack each other"),
        ):
            self.assert_refused(["solve", *arguments], cause, status=5)
        done = run("solve", 2, "--format", "json")
        self.assertEqual((done.returncode, json.loads(done.stdout)), (5, []))

    def test_a_time_limit_is_not_taken_for_no_solution(self):
        self.assert_refused(["solve", "--board", "-", "--time-limit", "0.05s", "--format", "json"],
                            "time limit", status=4, input=TOO_HARD)

    def test_a_signal_stops_the_search(self):
        path = self.temporary_folder() / "hard.txt"
        path.write_text(TOO_HARD)
        process = self.start("solve", "--board", path, "--progress", "-t", 1)
        process.stderr.read(1)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.communicate(timeout=PATIENCE)[0], "")
        self.assertEqual(process.returncode, -signal.SIGINT)

    def test_limits(self):
        for arguments, cause in (
            ([10000001], "10000000"),
            ([1001, "--block", "1,1"], "at most 1000"),
            ([1001, "--format", "svg"], "up to size 1000;"),
            ([10001, "--format", "json"], "up to size 10000;"),
        ):
            self.assert_refused(["solve", *arguments], cause)


if __name__ == "__main__":
    unittest.main()

import os
import pty
import signal
import unittest
from random import Random

import naive
from support import PATIENCE, PUBLISHED, CommandTest, run


class Skip(CommandTest):
    def boards(self, *arguments, **options):
        return self.output("list", *arguments, "--format", "columns", **options).splitlines()

    def assert_skips(self, arguments, places, **options):
        whole = self.boards(*arguments, **options)
        for skip in places(len(whole)):
            self.assertEqual(self.boards(*arguments, "--skip", skip, "--limit", 3, **options),
                             whole[skip:skip + 3], (arguments, skip))
        return whole

    def test_small_boards(self):
        for size in [0, 1, 3, 8]:
            self.assert_skips([size], lambda total: {0, 1, total // 2, total, total + 1})

    def test_places_all_over_a_listing(self):
        random = Random(1)
        whole = self.assert_skips([14], lambda total: [4096, 4097, total - 1, total, total + 1,
                                                       *random.sample(range(total), 8)])
        first_with_2 = next(i for i, board in enumerate(whole) if board.startswith("2 "))
        self.assert_skips([14], lambda total: range(first_with_2 - 1, first_with_2 + 2))

    def test_a_board_with_closed_squares(self):
        random = Random(2)
        grid = ["." * 16] * 9 + naive.random_grid(random, 16, 0, 0.6)[9:]
        whole = self.assert_skips(["--board", "-"], lambda total: random.sample(range(total), 5),
                                  input="\n".join(grid))
        self.assertGreater(len(whole), 3 * 4096)  # up to 4096 are skipped without counting

    def test_pieces_make_up_the_whole(self):
        pieces = [self.boards(13, "--skip", skip, "--limit", 20000, "-t", 3)
                  for skip in range(0, 80000, 20000)]
        self.assertTrue(sum(pieces, []) == self.boards(13))

    def test_the_last_board_mirrors_the_first(self):
        (first,) = self.boards(16, "--limit", 1)
        self.assertEqual(self.boards(16, "--skip", int(PUBLISHED[16]) - 1),
                         [" ".join(str(17 - int(column)) for column in first.split())])

    def test_a_small_skip_of_a_vast_listing(self):
        self.assertEqual(self.boards(28, "--skip", 9000, "--limit", 2),
                         self.boards(28, "--limit", 9002)[9000:])

    def test_the_largest_skip(self):
        self.assertEqual(self.output("list", 32, "--skip", 2**128 - 1, "--format", "json"), "[]\n")
        self.assertEqual(self.boards(8, "--skip", 2**64 + 1), [])

    def test_other_kinds(self):
        for kind, size in [("--distinct", 13), ("--half-turn", 17), ("--quarter-turn", 13)]:
            self.assert_skips([size, kind], lambda total: [1, total - 2, total])

    def test_a_sheet(self):
        self.assertEqual(self.output("list", 4, "--skip", 1, "--format", "svg").count("<g"),
                         self.output("list", 4, "--limit", 1, "--format", "svg").count("<g"))
        self.output("list", 11, "--skip", 1680, "--format", "svg")
        self.assert_refused(["list", 11, "--skip", 1679, "--format", "svg"], "--limit")

    def test_bad_numbers(self):
        for text in ["", "-1", "1e9", "12x", 2**128]:
            self.assert_refused(["list", 8, "--skip", text], "--skip must be a whole number")

    def test_a_signal_stops_the_counting(self):
        process = self.start("list", 27, "--skip", 10**16, "--progress", "-t", 1)
        self.assertIn("list", process.stderr.readline())
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), -signal.SIGTERM)


class NoSolution(CommandTest):
    def notes_on_a_terminal(self, *arguments):
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        done = run("list", *arguments, stdout=ends[1])
        self.assertEqual(done.returncode, 0)
        return done.stderr

    def test_a_terminal_is_told(self):
        self.assertEqual(self.notes_on_a_terminal(3), "nqueens: there is no solution\n")
        self.assertIn("after the first 2", self.notes_on_a_terminal(4, "--skip", 2))

    def test_nothing_is_said_otherwise(self):
        self.assertEqual(self.notes_on_a_terminal(4), "")
        self.assertEqual(self.notes_on_a_terminal(4, "--limit", 0), "")
        done = run("list", 3)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))


if __name__ == "__main__":
    unittest.main()

"""The example with the classic exercise's signature, against a search of all permutations."""

import itertools
import os
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "cli"))
from support import CommandTest, run  # noqa: E402

EXAMPLE = os.environ["SOLVE_N_QUEENS"]


def boards(size):
    for columns in itertools.permutations(range(size)):
        if all(len({column + slope * row for row, column in enumerate(columns)}) == size
               for slope in (1, -1)):
            yield "".join(("." * column + "Q").ljust(size, ".") + "\n" for column in columns)


class SolveNQueens(CommandTest):
    def test_prints_every_board_in_order(self):
        for size in range(9):
            printed = run(str(size), program=EXAMPLE)
            self.assertEqual((printed.returncode, printed.stdout), (0, "\n".join(boards(size))))

    def test_refuses_a_size_whose_count_is_no_int(self):
        for size in ["-1", "19", "four"]:
            printed = run(size, program=EXAMPLE)
            self.assertEqual((printed.returncode, printed.stderr), (1, "N must be from 0 to 18\n"))


if __name__ == "__main__":
    unittest.main()

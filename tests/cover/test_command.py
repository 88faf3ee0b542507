"""The cover engine through the command: tight boards, threads, checkpoints and estimates."""

import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent / "cli"), str(HERE.parent / "store")]
from checkpoints import LongRunTest  # noqa: E402
from support import PUBLISHED  # noqa: E402

TIGHT_BOARDS = {"crowded-corner-24": 0, "two-columns-one-row-32": 0, "pigeonhole-32": 0,
                "tight-bottom-19": 10981, "one-colour-22": 13}
JOB, TOTAL = [13, "--engine", "cover"], PUBLISHED[13]


class Cover(LongRunTest):
    def test_tight_boards_are_counted_listed_and_mapped_alike(self):
        for name, total in TIGHT_BOARDS.items():
            with self.subTest(name):
                board = ["--board", HERE / "boards" / f"{name}.txt"]
                record = self.record("heatmap", *board)
                self.assertEqual((record["engine"], record["solutions"]), ("cover", str(total)))

                lines = self.output("list", *board, "--format", "columns").splitlines()
                listed = [tuple(int(word) - 1 for word in line.split()) for line in lines]
                self.assertEqual((len(listed), listed), (total, sorted(set(listed))))
                squares = [[0] * record["n"] for _ in range(record["n"])]
                for columns in listed:
                    for row, column in enumerate(columns):
                        squares[row][column] += 1
                self.assertEqual([list(map(int, row)) for row in record["squares"]], squares)

    def test_threads_share_the_units(self):
        for threads in (1, 5):
            record = self.record(*JOB, "-t", threads)
            self.assertEqual((record["solutions"], record["threads"]), (TOTAL, threads))

    def test_shards_merge_and_pass_an_audit(self):
        for shard in (1, 2):
            self.output(*JOB, "--shard", f"{shard}/2", "--checkpoint", f"{shard}.db")
        self.assertEqual(self.record("merge", "1.db", "2.db")["solutions"], TOTAL)
        self.assertEqual(self.record("audit", "1.db", "--sample", 1)["units_confirmed"], 1)
        self.assertEqual(self.output(*JOB, "--checkpoint", "2.db"), TOTAL + "\n")

    def test_an_estimate_with_time_to_spare_is_exact(self):
        record = self.record("estimate", *JOB, "--budget", "4m")
        self.assertEqual((record["engine"], record["exact_solutions"]), ("cover", TOTAL))


if __name__ == "__main__":
    unittest.main()

"""A released definition of work units never changes. If it did, a checkpoint would resume to a
wrong total. Other units need a new definition, with a name of its own, beside the old one."""

import os
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "cli"))
from support import CommandTest, table  # noqa: E402


class Units(CommandTest):
    def test_fingerprints_are_those_of_the_release(self):
        found = self.output(program=os.environ["PRINT_FINGERPRINTS"]).splitlines()[1:]
        released = ["\t".join(row.values()) for row in table("units.tsv")]
        self.assertEqual(len(found), len(released))
        for line, expected in zip(found, released):
            with self.subTest():
                self.assertEqual(line, expected)


if __name__ == "__main__":
    unittest.main()

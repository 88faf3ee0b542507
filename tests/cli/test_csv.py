"""Text that the user controls stays text in CSV."""

import csv
import io
import os
import unittest

from support import CommandTest, run


class CsvText(CommandTest):
    def export(self, host):
        """The units of a checkpoint that was counted on a host of this name."""
        path = self.temporary_folder() / "a.db"
        self.output(6, "--checkpoint", path, program=os.environ["SUSPECT_NQUEENS"],
                    env={"HOST_NAME": host})
        return run("status", path, "--units", text=False, check=True).stdout.decode()

    def hosts(self, host):
        return {row["host"] for row in csv.DictReader(io.StringIO(self.export(host), newline=""))}

    def test_a_formula_gets_an_apostrophe(self):
        for host in ["=1+1", "+1", "-1+1", "@SUM(1)", " =1", "\t=1", "\r=1", "\n=1", '=F("a","b")']:
            self.assertEqual(self.hosts(host), {"'" + host})

    def test_other_text_reads_back_unchanged(self):
        for host in ["node-1", "a=b", "", " ", "a,=1", '"', '""a"', "a\n=1", "a\r\nb", "%s"]:
            self.assertEqual(self.hosts(host), {host})

    def test_other_separators_are_quoted(self):
        for host in ["a;=1+1", "a\t=1+1"]:
            self.assertIn(f',"{host}",', self.export(host))


if __name__ == "__main__":
    unittest.main()

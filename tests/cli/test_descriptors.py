"""How the command uses standard input, output and error, even if they are closed."""

import itertools
import json
import socket
import unittest
from xml.etree import ElementTree

from support import PUBLISHED, CommandTest, redirected, run

CLOSINGS = [" ".join(chosen) for count in (1, 2, 3)
            for chosen in itertools.combinations(["0<&-", "1>&-", "2>&-"], count)]
BENCH = ["bench", "--size", 8, "--repeat", 1, "--no-warm-up"]


class ClosedDescriptors(CommandTest):
    def test_progress_stays_out_of_a_checkpoint(self):
        for closing in ["2>&-", "0<&- 1>&- 2>&-"]:
            with self.subTest(closing):
                path = self.temporary_folder() / "a.db"
                done = run(22, "-t", 1, "--checkpoint", path, "--progress", "--time-limit", 0.5,
                           prefix=redirected(closing))
                self.assertEqual(done.returncode, 4)
                self.assertEqual(self.record("status", path)["n"], 22)

    def test_a_count_finishes_its_checkpoint(self):
        for closing in CLOSINGS:
            with self.subTest(closing):
                path = self.temporary_folder() / "a.db"
                done = run(13, "--checkpoint", path, "--progress", prefix=redirected(closing))
                self.assertEqual(done.returncode, 1 if "1>" in closing else 0, done.stderr)
                self.assertEqual(self.output("merge", path), PUBLISHED[13] + "\n")

    def test_a_report_and_a_plot_hold_nothing_else(self):
        for closing in CLOSINGS:
            with self.subTest(closing):
                folder = self.temporary_folder()
                self.output(*BENCH, "--progress", "-o", "r.json", "--plot", "p.svg", cwd=folder,
                            prefix=redirected(closing))
                self.assertTrue(json.loads((folder / "r.json").read_text())["complete"])
                self.assertTrue(ElementTree.parse(folder / "p.svg").getroot().tag.endswith("svg"))

    def test_a_closed_output_is_an_error(self):
        folder = self.temporary_folder()
        self.output(13, "--checkpoint", "a.db", cwd=folder)
        for line in ["8", "4..8 --format csv", "list 8", "list 8 --format svg", "heatmap 8",
                     "estimate 8", "info", "--help", "--version", "count -h", "status a.db",
                     "status a.db --units", "merge a.db -o b.db", "audit a.db --sample 1",
                     "bench --size 8", "bench --size 8 --plot p.svg"]:
            for closing in ["1>&-", "0<&- 1>&-"]:
                with self.subTest(line=line, closing=closing):
                    self.assert_refused(line.split(), "cannot write the output: Bad file", 1,
                                        cwd=folder, prefix=redirected(closing))
        self.assertEqual(self.output("merge", folder / "b.db"), PUBLISHED[13] + "\n")

    def test_a_closed_output_cannot_be_opened_by_name(self):
        self.assert_refused([*BENCH, "-o", "/dev/fd/1"], "cannot write /dev/fd/1", 1,
                            prefix=redirected("1>&-"))

    def test_a_closed_input_is_not_an_empty_board_file(self):
        self.assert_refused(["--board", "-"], "cannot read standard input: Bad file",
                            prefix=redirected("0<&-"))


class Messages(CommandTest):
    def test_a_line_leaves_in_one_write(self):
        for arguments in [[33], [8, "--no-such-option"], [13, "--progress"]]:
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)  # keeps writes apart
            with self.subTest(arguments), ours, theirs:
                run(*arguments, stderr=theirs)
                theirs.close()
                writes = list(iter(lambda: ours.recv(4096), b""))
                self.assertTrue(writes)
                self.assertEqual([text for text in writes if not text.endswith(b"\n")], [])


if __name__ == "__main__":
    unittest.main()

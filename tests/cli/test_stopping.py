"""An unfinished job says where its work is."""

import os
import signal
import tempfile
import unittest

from support import CommandTest


class Stopping(CommandTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = folder.name

    def test_the_time_limit_says_how_to_resume(self):
        self.assert_refused([24, "-t", 1, "--checkpoint", "q.db", "--time-limit", 0.05],
                            "resumes from q.db", status=4, cwd=self.folder)

    def test_a_signal_saves_and_says_how_to_resume(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2,
                       signal.SIGXCPU):
            with self.subTest(number.name):
                process = self.start(24, "-t", 1, "--checkpoint", "q.db", "--progress",
                                     cwd=self.folder)
                process.stderr.readline()
                process.send_signal(number)
                self.assertIn("resumes from q.db", process.stderr.read())
                self.assertEqual(process.wait(), -number)

    def test_the_cpu_limit_leaves_no_core_file(self):
        limits = ["sh", "-c", 'ulimit -Sc "$(ulimit -Hc)"; ulimit -St 1; exec "$0" "$@"']
        self.assert_refused([24, "-t", 1, "--checkpoint", "q.db"], "resumes from q.db",
                            status=-signal.SIGXCPU, prefix=limits, cwd=self.folder)
        self.assertEqual(os.listdir(self.folder), ["q.db"])

    def test_a_merge_with_gaps_says_that_it_wrote_its_output(self):
        self.output(10, "--shard", "1/2", "--checkpoint", "half.db", cwd=self.folder)
        self.assert_refused(["merge", "half.db", "-o", "all.db"], "so far are in all.db",
                            status=4, cwd=self.folder)
        self.assertEqual(self.output(10, "--checkpoint", "all.db", cwd=self.folder), "724\n")


if __name__ == "__main__":
    unittest.main()

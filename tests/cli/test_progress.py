import itertools
import os
import pty
import signal
import unittest

from support import PATIENCE, CommandTest, info

ENDLESS = ["count", 26, "-t", 2, "--kernel", "portable"]  # this kernel needs no self-check


class Progress(CommandTest):
    def test_off_a_terminal_it_prints_whole_lines(self):
        process = self.start(*ENDLESS, "--progress", text=False)
        self.assertRegex(process.stderr.readline(),
                         rb"^n=26 +\d+\.\d+%  [\d.]+ units/s  [\w ]+ spent, [\w?. ]+ left\n$")

    def test_a_terminal_gets_a_bar_that_is_erased(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        process = self.start(*ENDLESS, stderr=terminal, env={"TERM": "xterm"})
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"^\rn=26 \[[#-]{10,20}\]")
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)
        os.write(terminal, b"$")
        while not shown.endswith(b"$"):
            shown += os.read(screen, 4096)
        self.assertTrue(shown.endswith(b"\r\033[K$"), shown)

    def test_a_signal_stops_the_count_without_a_total(self):
        numbers = [signal.SIGINT, signal.SIGTERM]
        for runtime, number in itertools.product(info()["runtimes"], numbers):
            process = self.start(*ENDLESS, "--progress", "--runtime", runtime)
            process.stderr.readline()
            process.send_signal(number)
            self.assertEqual((process.wait(PATIENCE), process.stdout.read()), (-number, ""))

    def test_a_range_is_flushed_as_each_size_ends(self):
        process = self.start("count", "8..32", "-t", 1)
        self.assertEqual(process.stdout.readline(), "8\t92\n")
        self.assertIsNone(process.poll())


if __name__ == "__main__":
    unittest.main()

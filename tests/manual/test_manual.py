"""The manual page, as groff shows it, and the completions, as typed into real shells, must agree
with --help and with the values that the parser takes."""

import os
import pty
import re
import select
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import PATIENCE, run

ALL_MATCHES = "\x18a"  # both shells bind Ctrl-X A to insert every match
COMMANDS = re.findall(r"(?m)^  (\w+)  +\w", run("--help").stdout)
HELP = {name: run(name, "--help").stdout for name in COMMANDS}


def flags_in(text):
    """The flags that start a line, as those of a list of options do."""
    return {flag for pair in re.findall(r"(?m)^ +(?:(-\w), )?(--[\w-]+)", text.split("Examples")[0])
            for flag in pair if flag}


def choices_taken(name):
    """For each option of a command that is a choice, the words that its refusal offers."""
    for flag in re.findall(r"(--[\w-]+) (?:NAME|MODE|LIST) ", HELP[name]):
        offered = re.search(r"must be ((?:\S+, )*\S+ or \S+), not", run(name, flag, "?").stderr)
        if offered:
            yield flag, set(re.split(", | or ", offered[1]))


@unittest.skipUnless(shutil.which("groff"), "needs groff")
class ManualPage(unittest.TestCase):
    def test_holds_all_the_help(self):
        shown = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbu", "-rLL=500n",
                                os.environ["MANUAL_PAGE"]], capture_output=True, text=True)
        self.assertEqual((shown.returncode, shown.stderr), (0, ""))
        self.assertIn(run("--version").stdout.strip(), shown.stdout)
        body = shown.stdout.split("\nCOMMANDS\n")[1].split("\nEXIT STATUS\n")[0]
        entries = re.split(r"(?m)^   (?=nqueens)", body)[1:]
        self.assertIn("count", COMMANDS)
        self.assertEqual([entry.split()[1] for entry in entries], COMMANDS)
        for name, entry in zip(COMMANDS, entries):
            self.assertEqual(entry.split(), re.sub("Usage:|Options:", "", HELP[name]).split())


class Completion:
    """In the shell, `nqueens` is a function that prints the words that completion left."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        Path(folder.name, "my run.db").touch()
        child, self.terminal = pty.fork()
        if child == 0:
            os.chdir(folder.name)
            os.execvpe(self.shell[0], self.shell, os.environ | {
                "HOME": folder.name, "HISTFILE": "", "TERM": "vt100", "INPUTRC": os.devnull})
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(os.waitpid, child, 0)
        self.addCleanup(os.kill, child, signal.SIGKILL)
        self.enter(self.start_up + "; nqueens() { printf '%s|' BEGIN \"$@\" END; echo; }; "
                   "nqueens-mpi() { nqueens \"$@\"; }; nqueens")

    def enter(self, keys):
        os.write(self.terminal, keys.encode() + b"\n")
        screen = ""
        while not (printed := re.search(r"BEGIN\|(.*)END\|", screen)):
            self.assertTrue(select.select([self.terminal], [], [], PATIENCE)[0], screen)
            screen += os.read(self.terminal, 1 << 16).decode(errors="replace")
        return printed[1].split("|")[:-1]

    def matches(self, line):
        words = self.enter(line + ALL_MATCHES)
        return {word.rstrip("=") for word in words[line.count(" ") - 1:]}

    def test_commands(self):
        self.assertEqual(self.matches("nqueens "), set(COMMANDS))
        self.assertEqual(self.matches("nqueens help "), set(COMMANDS))
        self.assertEqual(self.enter("nqueens --vers\t"), ["--version"])

    def test_options(self):
        for name in COMMANDS:
            self.assertIn("--help", flags_in(HELP[name]))
            self.assertEqual(self.matches(f"nqueens {name} -"), flags_in(HELP[name]), name)
        for line in ["nqueens 12 -", "nqueens-mpi 12 -"]:
            self.assertEqual(self.matches(line), flags_in(HELP["count"]), line)

    def test_choices(self):
        self.assertLessEqual({"--kernel", "--labels"}, dict(choices_taken("list")).keys())
        for name in COMMANDS:
            for flag, choices in choices_taken(name):
                self.assertEqual(self.matches(f"nqueens {name} {flag} "), choices, (name, flag))

    def test_last_word(self):
        for line, word in [("8 --engine=se", "--engine=search"),
                           ("8 --thr", "--threads"),
                           ("status --uni", "--units"),
                           ("bench --pin none,co", "none,cores"),
                           ("status my", "my run.db"),
                           ("8 --checkpoint my", "my run.db"),
                           ("8 --board=my", "--board=my run.db"),
                           ("merge a.db -o my", "my run.db"),
                           ("8 --threads my", "my"),
                           ("count my", "my")]:
            self.assertEqual(self.enter(f"nqueens {line}\t")[-1].rstrip(","), word, line)


class Bash(Completion, unittest.TestCase):
    shell = ["bash", "--norc", "--noprofile", "-i"]
    start_up = r"""source "$BASH_COMPLETION"; bind '"\C-xa": insert-completions'"""


@unittest.skipUnless(shutil.which("zsh"), "needs zsh")
class Zsh(Completion, unittest.TestCase):
    shell = ["zsh", "-f", "-i"]
    start_up = ("fpath=(${ZSH_COMPLETION:h} $fpath); autoload compinit; compinit -u -D; "
                "zstyle '*' verbose no; _all() { _main_complete; compstate[insert]=all; }; "
                "zle -C all complete-word _all; bindkey -e; bindkey '^Xa' all")


if __name__ == "__main__":
    unittest.main()

import re
import unittest

from support import CommandTest, info

BAD_ARGUMENTS = {
    "": "Usage",
    "count": "needs N",
    "33": "from 0 to 32, not '33'",
    "-1": "negative",
    "count -- -1": "not '-1'",
    "8x": "not '8x'",
    "8.5": "not '8.5'",
    "18446744073709551624": "from 0 to 32",
    "cuont 8": "'cuont' is neither a command",
    "8 9": "unexpected argument '9'",
    "9..4": "end of the range",
    "4..": "end of the range",
    "..4": "start of the range",
    "4..33": "end of the range",
    "8 -t 0": "--threads",
    "8 -t -2": "--threads",
    "8 -t two": "'two'",
    "8 -t 4294967297": "--threads",
    "8 -t": "--threads needs a value",
    "8 --progress=yes": "--progress takes no value",
    "8 --frobnicate": "unknown option '--frobnicate'",
    "8 --p=1": "ambiguous option '--p=1'",
    "8 --checkpoint --progress": "--checkpoint needs a value before '--progress'",
    "bench --size 4 -o --no-warm-up": "--output needs a value before",
    "8 --board=--absent": "cannot read --absent",
    "8 --board list": "cannot read list",
    "-t 2 list 4": "must come first: nqueens list",
    "--progress list 4": "must come first: nqueens list",
    "--board list": "cannot read list",
    "4 list": "must come first: nqueens list",
    "help lsit": "no command 'lsit'",
    "4-8": "FIRST..LAST",
    "8 -z": "'-z'",
    "8 --engine fast": "auto, join, search or cover",
    "8 --kernel sse": "'sse'",
    "8 --runtime tbb": "pthreads or openmp",
    "8 --pin yes": "--pin",
    "8 --format xml": "text, json or csv",
    "8 --white-rows 100": "only 8 rows",
    "8 --white-rows fg": "hexadecimal",
    "8 --white-rows=": "hexadecimal",
    "32 --white-rows 100000000": "32 bits",
    "4..9 --white-rows 1f --format csv": "only 4 rows",
    "estimate 8 --seed 9007199254740992": "--seed",
    "info 8": "unexpected argument '8'",
    "info --format csv": "text or json",
}


class Arguments(CommandTest):
    def test_bad_arguments_name_their_cause(self):
        for line, cause in BAD_ARGUMENTS.items():
            with self.subTest(line):
                self.assert_refused(line.split(), cause)

    def test_a_kernel_that_the_cpu_lacks_is_refused(self):
        for kernel in {"avx2", "avx512bw", "avx512", "neon"} - set(info()["kernels"]):
            self.assert_refused([8, "--kernel", kernel], f"cannot run the {kernel} kernel")

    def test_options_stand_anywhere(self):
        for line in ["8 -t 3", "-t 3 8", "count -t3 8", "count 8 --threads=3", "08 -t 1 -t 3"]:
            for env in [{}, {"POSIXLY_CORRECT": "1"}]:
                record = self.record(*line.split(), env=env)
                self.assertEqual((record["solutions"], record["threads"]), ("92", 3), line)

    def test_every_command_has_help_with_an_example(self):
        commands = re.findall(r"^  (\w+)  +\w", self.output("--help"), re.MULTILINE)
        self.assertLessEqual({"count", "info"}, set(commands))
        for name in commands:
            text = self.output(name, "--help")
            self.assertIn(f"nqueens {name}", text.split("Examples:")[1])
            self.assertEqual(self.output("help", name), text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80, name)

    def test_times_take_units_up_to_days(self):
        for text, seconds in {"90": 90, "90s": 90, "1.5m": 90, "12H": 43200, "2d": 172800}.items():
            record = self.record("estimate", 4, "--budget", text)
            self.assertEqual(record["budget_seconds"], seconds)

    def test_version(self):
        self.assertEqual(self.output("--version"), f"nqueens {info()['version']}\n")


if __name__ == "__main__":
    unittest.main()

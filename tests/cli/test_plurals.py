"""A count of one takes the singular, and other counts the plural."""

import unittest

from support import CommandTest, info, run
from test_bench import HYBRID, ON_ONE_CPU, ONCE, SUSPECT


class Plurals(CommandTest):
    def test_info(self):
        for quota, text in [("1", "1 CPU\n"), ("1.5", "1.5 CPUs\n")]:
            self.assertIn(text, self.output("info", program=SUSPECT, env={"QUOTA": quota}))
        self.assertIn("1 package, 1 NUMA node, 1 core, 1 hardware thread\n",
                      self.output("info", **ON_ONE_CPU))

    def test_audit(self):
        for size, sample, text in [(0, 1, "1 of 1 stored unit recounted, and it agrees"),
                                   (12, 1, "stored units recounted, and it agrees"),
                                   (12, 2, "stored units recounted, and all agree")]:
            path = self.temporary_folder() / "a.db"
            self.output(size, "--checkpoint", path)
            self.assertIn(text, self.output("audit", path, "--sample", sample))

    def test_estimate(self):
        self.assertIn(" 1 thread\n", self.output("estimate", 8, "-t", 1))

    def test_placement(self):
        table = self.output("bench", "--size", 8, "-t", "1,3,5", "--pin", "threads", *ONCE,
                            env=HYBRID)
        for text in [" 1 core\n", " 2 fast + 1 slow core\n", " 2 slow cores + 1 sibling\n"]:
            self.assertIn(text, table)

    def test_a_quota_on_one_cpu(self):
        done = run("bench", "--size", 8, *ONCE, program=SUSPECT, env={"QUOTA": "0.5"}, **ON_ONE_CPU)
        self.assertIn("only 0.5 of the 1 CPU\n", done.stderr)

    def test_warnings_about_rows(self):
        if "openmp" not in info()["runtimes"]:
            self.skipTest("built without OpenMP")
        for sizes, text in [("8", "in 1 of 1 row\n"), ("8,9", "in 2 of 2 rows\n")]:
            done = run("bench", "--size", sizes, *ONCE, "-t", 2, "--runtime", "openmp",
                       env={"OMP_THREAD_LIMIT": "1"})
            self.assertIn(text, done.stderr)

    def test_pictures(self):
        self.assertIn(">1 solution of", self.output("list", 1, "--format", "svg"))
        picture = self.output("heatmap", 1, "--format", "svg")
        self.assertIn("1 queen stands", picture)
        self.assertIn("of 1 solution through", picture)


if __name__ == "__main__":
    unittest.main()

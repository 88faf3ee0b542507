import csv
import json
import math
import os
import signal
import statistics
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support import TESTS, CommandTest, info, run

CPUS = sorted(os.sched_getaffinity(0))
SUSPECT = os.environ.get("SUSPECT_NQUEENS")
ONCE = ["--repeat", 1, "--no-warm-up"]
ENDLESS = ["--size", 29, "--engine", "search"]
ON_ONE_CPU = {"prefix": ["taskset", "-c", str(CPUS[-1])]}
HYBRID = {"HWLOC_XMLFILE": str(TESTS / "platform" / "hybrid.xml")}
GOOGLE_COMPARE = Path("/usr/share/benchmark/compare.py")
DEBIAN_SCIPY = Path("/usr/lib/python3/dist-packages/scipy")
SVG = "{http://www.w3.org/2000/svg}"

full_speed = unittest.skipIf(os.environ.get("SANITIZER", "none") != "none",
                             "the score's workload takes too long under a sanitizer")


def medians(report):
    return [entry for entry in report["benchmarks"] if entry.get("aggregate_name") == "median"]


class BenchTest(CommandTest):
    def setUp(self):
        self.folder = self.temporary_folder()

    def rows(self, *arguments, **options):
        text = self.output("bench", *arguments, "--format", "csv", **options)
        return list(csv.DictReader(text.splitlines()))

    def report(self, *arguments, **options):
        return json.loads(self.output("bench", *arguments, "--format", "json", **options))


class Figures(BenchTest):
    @full_speed
    def test_the_score_is_a_rate_on_a_workload_that_grows_with_the_threads(self):
        report = self.report(*ONCE, env={"OMP_NUM_THREADS": "2"})
        context, (one, two) = report["context"], medians(report)
        self.assertEqual((context["workload"], context["workload_signature"]),
                         ("subtrees-1", "77f41b67cfa9af"))
        for threads, row in [(1, one), (2, two)]:
            self.assertEqual((row["threads"], row["engine"]), (threads, "search"))
            nodes = row["nodes_per_second"] * row["median_seconds"]
            self.assertAlmostEqual(nodes / 1141190286, threads, places=5)
        self.assertAlmostEqual(two["speedup"], two["nodes_per_second"] / one["nodes_per_second"], 5)

    def test_statistics_follow_from_the_runs(self):
        report = self.report("--size", "10,11", "-t", "1,3", "--repeat", 4)
        self.assertEqual([(row["n"], row["threads"]) for row in medians(report)],
                         [(10, 1), (10, 3), (11, 1), (11, 3)])
        for row in medians(report):
            runs = [entry for entry in report["benchmarks"] if entry["name"] == row["run_name"]]
            self.assertEqual([entry["repetition_index"] for entry in runs], [0, 1, 2, 3])
            seconds = [entry["real_time"] / 1000 for entry in runs]
            base = next(other for other in medians(report) if other["n"] == row["n"])
            speedup = base["median_seconds"] / statistics.median(seconds)
            for key, value in {
                "median_seconds": statistics.median(seconds),
                "min_seconds": min(seconds),
                "spread": statistics.stdev(seconds) / statistics.mean(seconds),
                "speedup": speedup,
                "efficiency": speedup / row["threads"],
                "idle_share": statistics.median(entry["idle_share"] for entry in runs),
            }.items():
                self.assertTrue(math.isclose(row[key], value, rel_tol=1e-4), (key, row, value))

    def test_a_row_says_what_its_runs_used(self):
        machine = info()
        report = self.report("--size", 13, "-t", "1,2", "--repeat", 3, "--label", "SMT off")
        for key in ["commit", "governor", "boost", "smt"]:
            self.assertEqual(report["context"][key], machine[key])
        for row in medians(report):
            runs = [entry for entry in report["benchmarks"] if entry["name"] == row["run_name"]]
            self.assertEqual(row["label"], "SMT off")
            self.assertAlmostEqual(row["cpu_seconds"], row["cpu_time"] / 1000)
            self.assertEqual(row["peak_memory_bytes"], max(x["peak_memory_bytes"] for x in runs))
            self.assertEqual(row["clock_hz"], statistics.median(x["clock_hz"] for x in runs))
            self.assertTrue(1e8 < row["clock_hz"] < 1e10, row)
            self.assertEqual("cache_misses" in row, machine["counters_obstacle"] is None)
            losses = [row[f"lost_to_{cause}"] for cause in ["idle", "clock", "cycles"]]
            self.assertAlmostEqual(row["efficiency"] + sum(losses), 1, places=6)
            if machine["energy_obstacle"]:
                self.assertNotIn("joules", row)

    def test_each_row_has_its_own_peak_of_memory(self):
        join, search = self.rows("--size", 16, "--engine", "join,search", "-t", 8, *ONCE)
        self.assertGreater(int(join["peak_memory_bytes"]), int(search["peak_memory_bytes"]))

    @full_speed
    def test_the_default_score_is_too_small_to_ask_for_huge_pages(self):
        self.assertEqual([row["huge_pages"] for row in self.rows("-t", 1, *ONCE)], [""])

    def test_a_sweep_ends_with_a_sentence_on_its_losses(self):
        text = self.output("bench", "--size", 14, "-t", "1,8", *ONCE, **ON_ONE_CPU)
        self.assertRegex(text, r"\nOn 8 threads \(N = 14\) the efficiency is ")

    def test_every_combination_is_a_row(self):
        machine = info()
        lists = {"engine": ["join", "search"], "kernel": machine["kernels"],
                 "runtime": machine["runtimes"], "pin": ["none", "cores"], "threads": ["1", "2"]}
        options = [f"--{name}={','.join(values)}" for name, values in lists.items()]
        rows = self.rows("--size", 9, *options, *ONCE)
        self.assertEqual(len({tuple(row[name] for name in lists) for row in rows}),
                         math.prod(map(len, lists.values())))
        for row in rows:
            self.assertEqual(row["pinned"], "true" if row["pin"] == "cores" else "false")
            self.assertEqual(row["spread"], "")

    def test_lists_as_people_type_them(self):
        rows = self.rows("--size", "5, 0..1,5,", "--size", 4, "-t", 1, *ONCE)
        self.assertEqual([row["n"] for row in rows], ["0", "1", "4", "5"])

    def test_sweeps_follow_the_topology(self):
        for env, expected in [
            ({"HWLOC_SYNTHETIC": "pack:2 core:6 pu:1"}, [(n, 0) for n in [1, 2, 4, 6, 8, 12]]),
            ({"HWLOC_SYNTHETIC": "pack:1 core:3 pu:2"}, [(1, 0), (2, 0), (3, 0), (3, 3)]),
            ({"HWLOC_SYNTHETIC": "pack:1 core:1 pu:1"}, [(1, 0)]),
            (HYBRID, [(1, 0), (2, 0), (4, 0), (4, 2)]),
        ]:
            rows = self.rows("--size", 8, "-t", "sweep", *ONCE, env=env)
            self.assertEqual([(int(row["cores"]), int(row["siblings"])) for row in rows], expected)
            self.assertEqual([int(row["threads"]) for row in rows], list(map(sum, expected)))
        self.assertIn("2 fast + 2 slow cores + 2 siblings",
                      self.output("bench", "--size", 8, "-t", "sweep", *ONCE, env=HYBRID))

    def test_sweeps_step_through_nodes_and_packages(self):
        env = {"HWLOC_SYNTHETIC": "pack:2 numa:2 core:3 pu:2"}
        rows = self.rows("--size", 4, "-t", "sweep", "--pin", "threads,spread", *ONCE, env=env)
        self.assertEqual([int(row["threads"]) for row in rows], [1, 2, 3, 4, 6, 8, 9, 12, 24] * 2)
        self.assertEqual("".join(row["numa_nodes"] for row in rows), "111223344" "123444444")
        self.assertEqual("".join(row["packages"] for row in rows), "111112222" "122222222")
        text = self.output("bench", "--size", 4, "-t", 13, "--pin", "spread", *ONCE, env=env)
        self.assertIn(" 12 cores + 1 sibling, 4 nodes, 2 packages\n", text)

    def test_automatic_sizes_grow_with_the_threads(self):
        for shape, engine, sizes in [("core:1 pu:1", "auto", "18..19"),
                                     ("core:8 pu:2", "join", "20..21"),
                                     ("core:8 pu:2", "join,search", "18..19"),
                                     ("pack:2 core:96 pu:2", "auto", "21..22")]:
            # A file that cannot be written ends the command once it has chosen.
            self.assert_refused(["bench", "--size", "auto", "-t", "sweep", "--engine", engine,
                                 "-o", self.folder], f"--size auto is {sizes} for", 1,
                                env={"HWLOC_SYNTHETIC": shape})

    def test_bad_arguments_leave_the_output_alone(self):
        kept = self.folder / "kept.csv"
        kept.write_text("earlier results")
        alias = self.folder / "alias.svg"
        alias.symlink_to(kept)
        lacking = next(name for name in ["neon", "avx2"] if name not in info()["kernels"])
        for arguments, cause in [
            (["-t", "1,0"], "from 1 to 4096"), (["-t", "1..4096"], "at most 512"),
            (["--size", "9..8"], "from 9 to 29"), (["--size", 30], "from 0 to 29"),
            (["--size", ","], "at least one"), (["--repeat", 0], "--repeat"),
            (["--engine", "join,fast"], "not 'fast'"), (["--kernel", lacking], "cannot run"),
            (["--duration", "0"], "above zero"), (["--duration", "5x"], "15m"),
            (["--duration", 1, "--pin", "none"], "no --pin"),
            (["--duration", 1, "--repeat", 2], "--repeat"),
            (["--duration", 1, "--size", 21], "up to 20"),
            (["--duration", 1, "--plot", self.folder / "a.svg"], "nothing to --plot"),
            (["--plot", self.folder / "a.png"], "only SVG"), ([17], "unexpected"),
            (["--plot", alias], "cannot share"), (["--workload", "fast"], "not 'fast'"),
            (["--workload", "tables", "--size", 8], "neither --size"),
            (["--duration", 1, "--size", "auto"], "no --size auto"),
            (["--append", self.folder / "a.json"], "needs a CSV file"),
            (["--label", "x" * 201], "at most 200 bytes"),
        ]:
            self.assert_refused(["bench", *arguments, "-o", kept], cause)
        self.assertEqual(kept.read_text(), "earlier results")


class Output(BenchTest):
    def test_unwritable_output_fails_before_the_work(self):
        kept = self.folder / "kept"
        kept.write_text("earlier results")
        for path in [self.folder / "missing" / "file", self.folder, "/dev/full"]:
            for form in ["text", "json", "csv"]:
                self.assert_refused(["bench", *ENDLESS, "--format", form, "-o", path],
                                    "cannot write", status=1)
            self.assert_refused(["bench", *ENDLESS, "-o", kept, "--plot", path], "cannot write", 1)
        self.assertEqual(kept.read_text(), "earlier results")

    def test_finished_rows_survive_an_interrupt(self):
        plot = self.folder / "plot.svg"
        for form in ["csv", "json"]:
            process = self.start("bench", *ENDLESS, "--size", 8, "--format", form, "--plot", plot)
            text = ""
            while "n:8/" not in text and process.poll() is None:
                text += process.stdout.readline()
            process.send_signal(signal.SIGINT)
            text += process.stdout.read()
            self.assertEqual(process.wait(), -signal.SIGINT)
            if form == "json":
                self.assertFalse(json.loads(text)["complete"])
                rows = medians(json.loads(text))
            else:
                rows = csv.DictReader(text.splitlines())
            self.assertEqual([(int(row["n"]), int(row["repetitions"])) for row in rows], [(8, 5)])
            self.assertEqual(len(ElementTree.parse(plot).findall(".//*[@class='bar']")), 1)

    def test_the_plot_has_a_point_for_each_row_in_each_panel(self):
        machine = self.folder / "machine.xml"
        model = '<info name="CPUModel" value="&lt;R&amp;D&gt;"/><object type="NUMANode"'
        source = Path(HYBRID["HWLOC_XMLFILE"]).read_text()
        machine.write_text(source.replace('<object type="NUMANode"', model))
        plot = self.folder / "plot.svg"
        plot.write_text("an older and longer file" * 9999)
        self.output("bench", "--size", "8..10", "-t", "sweep", *ONCE, "--plot", plot,
                    env={"HWLOC_XMLFILE": str(machine)})
        picture = ElementTree.parse(plot)
        self.assertEqual(len(list(picture.iter(SVG + "circle"))), 2 * 3 * 4)
        labels = [text.text for text in picture.iter(SVG + "text")]
        self.assertTrue(labels[0].endswith(" on <R&D>"), labels[0])
        self.assertLessEqual({"ideal", "sibling threads", "N = 9", "6 threads"}, set(labels))
        self.assertNotRegex(plot.read_text(), r"nan|inf|href")

    @unittest.skipUnless(GOOGLE_COMPARE.exists() and DEBIAN_SCIPY.exists(),
                         "needs libbenchmark-tools and python3-scipy")
    def test_google_benchmark_compares_two_reports(self):
        old, new, difference = (self.folder / f"{name}.json" for name in ["old", "new", "diff"])
        for path in [old, new]:
            self.assertEqual(self.output("bench", "--size", 9, "-t", "1,2", "--repeat", 9,
                                         "-o", path), "")
        # Debian's own interpreter is the one that sees Debian's SciPy.
        subprocess.run(["/usr/bin/python3", GOOGLE_COMPARE, "-d", difference, "benchmarks",
                        old, new], check=True, stdout=subprocess.DEVNULL)
        tested = [row for row in json.loads(difference.read_text()) if row["utest"]]
        self.assertEqual([row["name"] for row in tested],
                         [row["run_name"] for row in medians(json.loads(old.read_text()))])
        self.assertTrue(all(row["utest"]["have_optimal_repetitions"] for row in tested))


@unittest.skipUnless(SUSPECT, "needs the suspect build")
class Suspicion(BenchTest):
    def warnings(self, *arguments, **options):
        done = run("bench", *arguments, "--format", "json", program=SUSPECT, check=True, **options)
        warnings = json.loads(done.stdout)["warnings"]
        notes = [line for line in done.stderr.splitlines() if not line.startswith("OMP:")]
        self.assertEqual(notes, [f"nqueens: warning: {text}" for text in warnings])
        return " ".join(warnings)

    def test_warnings(self):
        brief = ["--size", 8, *ONCE]
        self.assertNotRegex(self.warnings(*brief, "-t", 1), "quota|threads|spread")
        self.assertIn("only 0.5 of", self.warnings(*brief, env={"QUOTA": "0.5"}))
        self.assertIn("not optimised", self.warnings(*brief, env={"BUILD": "debug"}))
        self.assertIn("more threads (2) than CPUs (1)", self.warnings(*brief, "-t2", **ON_ONE_CPU))
        if "openmp" in info()["runtimes"]:
            self.assertIn("fewer threads ran", self.warnings(
                *brief, "-t", 2, "--runtime", "openmp", env={"OMP_THREAD_LIMIT": "1"}))

    def test_the_spread_warning_agrees_with_the_rows(self):
        report = self.report("--size", "0..9")
        wide = sum(row["spread"] > 0.05 for row in medians(report))
        self.assertEqual([text for text in report["warnings"] if "spread" in text],
                         [f"a wide spread, over 5%, in {wide} of 10 rows"] if wide else [])

    def test_a_busy_machine(self):
        self.start(29, "--engine", "search", **ON_ONE_CPU)
        self.assertIn("busy", self.warnings("--duration", 0.5, "--size", 10, **ON_ONE_CPU))

    def wrong(self, *arguments, grace=0):
        done = run("bench", *arguments, "--format", "json", program=SUSPECT, **ON_ONE_CPU,
                   env={"BAD_CPU": str(CPUS[-1]), "GRACE": str(grace)})
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertIn("wrong answer", done.stderr)
        return medians(json.loads(done.stdout))

    def test_a_wrong_count_ends_a_sweep_and_keeps_the_rows_before_it(self):
        self.assertEqual(self.wrong("--size", 8, "--engine", "search"), [])
        units = self.record(8, "--engine", "search")["units"]
        rows = self.wrong("--size", 8, "--engine", "search", grace=3 * units)
        self.assertEqual([row["repetitions"] for row in rows], [2])  # after the warm-up

    @full_speed
    def test_one_wrong_subtree_voids_the_score(self):
        self.assertEqual(self.wrong(*ONCE, grace=209), [])

    @full_speed
    def test_one_wrong_subtree_fails_a_burn_in_on_a_workload(self):
        self.wrong("--duration", "1h", "--workload", "subtrees", grace=209)

    def test_a_burn_in_names_the_cpu(self):
        for cpu in {CPUS[0], CPUS[-1]}:
            done = run("bench", "--duration", "1h", "--size", 10, "--engine", "search",
                       "-t", len(CPUS), program=SUSPECT, env={"BAD_CPU": str(cpu), "GRACE": "999"})
            self.assertEqual(done.returncode, 3)
            self.assertIn(f"CPU {cpu} gave a wrong answer", done.stderr)
            self.assertNotIn("Every count", done.stdout)


class BurnIn(BenchTest):
    def test_a_sound_machine_passes_when_the_time_is_up(self):
        rows = self.rows("--duration", "0.005m", "--size", 10, "-t", 2)
        self.assertEqual([row["engine"] for row in rows], ["join", "search"])
        for row in rows:
            self.assertGreaterEqual(float(row["seconds"]), 0.15)
            self.assertGreaterEqual(int(row["right_counts"]), 2)

    @full_speed
    def test_a_workload_can_be_the_load(self):
        (row,) = self.rows("--duration", 0.01, "--workload", "subtrees", "-t", 1)
        self.assertEqual((row["n"], row["signature"]), ("", "77f41b67cfa9af"))
        self.assertGreaterEqual(int(row["right_counts"]), 1)

    def test_an_interrupt_is_no_pass(self):
        process = self.start("bench", "--duration", "12h", "--size", 20, "--engine", "search",
                             "--format", "json", "--progress")
        while "burn-in" not in process.stderr.readline() and process.poll() is None:
            pass
        process.send_signal(signal.SIGINT)
        self.assertFalse(json.load(process.stdout)["complete"])
        self.assertEqual(process.wait(), -signal.SIGINT)


if __name__ == "__main__":
    unittest.main()

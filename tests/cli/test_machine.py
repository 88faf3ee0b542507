import os
import unittest

from support import CommandTest, info

CPUS = sorted(os.sched_getaffinity(0))
ON_ONE_CPU = {"prefix": ["taskset", "-c", str(CPUS[-1])]}


class Machine(CommandTest):
    def test_text_and_json_agree(self):
        machine, text = info(), self.output("info")
        self.assertEqual(machine["cpus"], len(CPUS))
        self.assertEqual(machine["kernels"][0], "portable")
        self.assertIn(" ".join(machine["kernels"]), text)
        self.assertIn(f"{machine['threads']} ({machine['threads_reason']})", text)

    @unittest.skipIf(len(CPUS) < 2, "needs two CPUs")
    def test_taskset_limits_the_default(self):
        machine = info(**ON_ONE_CPU)
        self.assertEqual((machine["threads"], machine["cpus"]), (1, 1))
        self.assertIn("affinity mask", machine["threads_reason"])
        self.assertEqual(self.record(13, **ON_ONE_CPU)["threads"], 1)

    @unittest.skipIf(len(CPUS) < 2, "needs two CPUs")
    def test_only_pinning_needs_a_topology(self):
        """Without /sys, hwloc may know none of the CPUs that the process is allowed."""
        hidden = {"env": {"HWLOC_SYNTHETIC": "pu:1", "HWLOC_THISSYSTEM": "1"}, **ON_ONE_CPU}
        self.assertEqual(self.record(17, **hidden)["solutions"], "95815104")
        self.assert_refused([17, "--pin", "cores"], "topology", status=1, **hidden)

    def test_omp_num_threads_sets_the_default(self):
        env = {"OMP_NUM_THREADS": "5"}
        self.assertIn("OMP_NUM_THREADS", info(env=env)["threads_reason"])
        self.assertEqual(self.record(13, env=env)["threads"], 5)
        self.assertEqual(self.record(13, "-t", 2, env=env)["threads"], 2)

    def test_openmp_binding_hides_no_cpus(self):
        machine = info(env={"OMP_PROC_BIND": "true"})
        self.assertEqual((machine["cpus"], machine["threads"]), (len(CPUS), info()["threads"]))

    def test_reports_the_threads_that_really_ran(self):
        if "openmp" not in info()["runtimes"]:
            self.skipTest("built without OpenMP")
        record = self.record(12, "-t", 4, "--runtime", "openmp", env={"OMP_THREAD_LIMIT": "1"})
        self.assertEqual((record["solutions"], record["threads"]), ("14200", 1))

    def test_pinning(self):
        for mode, pinned in {"cores": True, "threads": True, "spread": True, "none": False}.items():
            record = self.record(10, "--pin", mode, "-t", 3)
            self.assertEqual((record["solutions"], record["pinned"]), ("724", pinned))

    def test_a_synthetic_topology(self):
        machine = info(env={"HWLOC_SYNTHETIC": "pack:2 core:4 pu:2"})
        self.assertEqual([machine[key] for key in ["packages", "cores", "cpus"]], [2, 8, 16])

    def test_numa_nodes_count_if_they_are_the_nearest_memory_of_some_cpu(self):
        for shape, nodes in {"pack:2 core:4 pu:2": 1, "pack:2 numa:4 core:3 pu:2": 8,
                             "pack:2 [numa] [numa] core:2 pu:1": 2,
                             "[numa] pack:2 [numa] core:2 pu:1": 2}.items():
            env = {"HWLOC_SYNTHETIC": shape}
            self.assertEqual(info(env=env)["numa_nodes"], nodes, shape)
            self.assertIn(f" {nodes} NUMA node", self.output("info", env=env))

    def fast_cores(self, *kinds):
        """Each kind is a number of cores and what hwloc knows of them. The slowest comes first."""
        def cpuset(first, count):
            mask = f"{((1 << count) - 1) << first:#010x}"
            return f'cpuset="{mask}" complete_cpuset="{mask}" nodeset="0x1" complete_nodeset="0x1"'

        total = sum(cores for cores, _ in kinds)
        text = (f'<topology version="2.0"><object type="Machine" {cpuset(0, total)}>'
                f'<object type="NUMANode" os_index="0" {cpuset(0, total)}/>')
        for cpu in range(total):
            text += f'<object type="PU" os_index="{cpu}" {cpuset(cpu, 1)}/>'
        text += "</object>"
        first = 0
        for rank, (cores, infos) in enumerate(kinds):
            text += f'<cpukind {cpuset(first, cores).split()[0]} forced_efficiency="{rank}">'
            text += "".join(f'<info name="{k}" value="{v}"/>' for k, v in infos.items())
            text += "</cpukind>"
            first += cores
        path = self.temporary_folder() / "machine.xml"
        path.write_text(text + "</topology>")
        machine = info(env={"HWLOC_XMLFILE": str(path)})
        self.assertEqual(machine["cores"], total)
        return machine["fast_cores"]

    def test_small_steps_in_frequency_make_no_slow_cores(self):
        top = "FrequencyMaxMHz"
        threadripper = [(16, {top: 5352})] + [(1, {top: 5517 + 161 * i}) for i in range(16)]
        self.assertEqual(self.fast_cores(*threadripper), 32)
        self.assertEqual(self.fast_cores((8, {top: 4600}), (2, {top: 4700}), (2, {top: 4800})), 12)
        self.assertEqual(self.fast_cores((3, {top: 3366, "LinuxCapacity": 1007}),
                                         (5, {top: 3420, "LinuxCapacity": 1024})), 8)

    def test_another_type_of_core_or_a_wide_gap_makes_slow_cores(self):
        top, atom, core = "FrequencyMaxMHz", {"CoreType": "IntelAtom"}, {"CoreType": "IntelCore"}
        self.assertEqual(self.fast_cores((8, atom | {top: 4900}), (6, core | {top: 5100}),
                                         (2, core | {top: 5200})), 8)
        self.assertEqual(self.fast_cores((8, {top: 3900}), (4, {top: 5100}), (2, {top: 5200})), 6)
        self.assertEqual(self.fast_cores((4, {top: 2200, "LinuxCapacity": 414}),
                                         (2, {top: 2300, "LinuxCapacity": 1024})), 2)


if __name__ == "__main__":
    unittest.main()

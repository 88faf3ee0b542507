"""One real run of the `tables` workload."""

import json
import resource
import unittest

from support import CommandTest


class TablesScore(CommandTest):
    def test_it_is_verified_uses_real_memory_and_projects_a_time(self):
        path = self.temporary_folder() / "tables.json"
        self.output("bench", "--workload", "tables", "-t", 1, "-o", path)
        self.assertGreater(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 40 * 1024)
        context = json.loads(path.read_text())["context"]
        self.assertEqual((context["workload"], context["workload_signature"]),
                         ("tables-2", "7c113f48f3cac241"))
        (row,) = self.record("compare", path)["rows"]
        self.assertAlmostEqual(row["score"] * row["median_seconds"], 2887.593573956, places=3)
        # The count has 178,248 units, and the workload has two of them.
        self.assertTrue(1e5 < row["projected_q28_seconds"] / row["median_seconds"] < 1e6, row)


if __name__ == "__main__":
    unittest.main()

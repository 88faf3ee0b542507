"""A finished count of size 30 in 1,000 files, with made-up values."""

import json
import os
import unittest

from checkpoints import LongRunTest

SHARDS, RUNS_EACH, UNITS = 1000, 10, 1294061
KIB_ALLOWED = 100 * 1024


class Campaign(LongRunTest):
    def record_in_little_memory(self, *line):
        process = self.start(*line, "--format", "json")
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0, process.stderr.read())
        self.assertLess(usage.ru_maxrss, KIB_ALLOWED, line[0])
        return json.loads(output)

    def test_status_and_merge_stay_under_100_mib(self):
        self.output(30, SHARDS, RUNS_EACH, program=os.environ["MAKE_CAMPAIGN"])
        paths = os.listdir()
        status = self.record_in_little_memory("status", *paths)
        self.assertEqual([status[key] for key in ["units_done", "complete", "runs", "shard_count"]],
                         [UNITS, True, SHARDS * RUNS_EACH, SHARDS])
        merged = self.record_in_little_memory("merge", *paths, "-o", "all.db")
        self.assertEqual(int(merged["solutions"]), UNITS * 2**47 + sum(range(UNITS)))
        self.assertEqual(self.record_in_little_memory("status", "all.db"), status)


if __name__ == "__main__":
    unittest.main()

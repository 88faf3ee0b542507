"""Finished counts of sizes 29 and 30, with made-up values."""

import json
import os
import resource
import unittest

from checkpoints import BLOCK_UNITS, PUBLISHED, LongRunTest, pack, write_blocks

SHARDS, RUNS_EACH, UNITS = 1000, 10, 767552
KIB_ALLOWED = 100 * 1024
IS_MEMORY_COMPARABLE = os.environ.get("SANITIZER", "none") == "none"


class Campaign(LongRunTest):
    def record_in_little_memory(self, *line):
        process = self.start(*line, "--format", "json")
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0, process.stderr.read())
        if IS_MEMORY_COMPARABLE:
            self.assertLess(usage.ru_maxrss, KIB_ALLOWED, line[0])
        return json.loads(output)

    def test_status_and_merge_stay_under_100_mib(self):
        self.output(30, SHARDS, RUNS_EACH, program=os.environ["MAKE_CAMPAIGN"])
        paths = os.listdir()
        status = self.record_in_little_memory("status", *paths)
        self.assertEqual([status[key] for key in ["units_done", "complete", "runs", "shard_count"]],
                         [UNITS, True, SHARDS * RUNS_EACH, SHARDS])
        merged = self.record_in_little_memory("merge", *paths, "-o", "all.db")
        self.assertEqual(int(merged["solutions"]), UNITS * 2**47 + 8 * sum(range(UNITS)))
        self.assertEqual(self.record_in_little_memory("status", "all.db"), status)

    def test_a_total_past_64_bits_survives_storing_and_merging(self):
        self.assert_refused([29, "--definition", "join/1", "--checkpoint", "a.db", "--time-limit",
                             "0.001", "-t", 1], "time limit", 4)
        count, total = self.status("a.db")["units_total"], int(PUBLISHED[29])
        full, rest = divmod(count, BLOCK_UNITS)
        zeros = [(place, 0, 1) for place in range(BLOCK_UNITS)]
        plain, last = pack(zeros), pack(zeros[:rest])
        first = pack([(0, 2**64 + 2, 1), (1, total - 2**64 - 2, 1), *zeros[2:]])
        write_blocks("a.db", [(0, first), *((n, plain) for n in range(1, full)), (full, last)])
        self.assertEqual(self.record("merge", "a.db")["check"], "match")
        self.assertEqual(self.output(29, "--checkpoint", "a.db", "-t", 1), f"{total}\n")
        self.assertGreater(count, 10**7)
        if IS_MEMORY_COMPARABLE:
            self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 200 << 10)


if __name__ == "__main__":
    unittest.main()

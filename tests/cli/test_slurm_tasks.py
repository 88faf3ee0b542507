"""Under srun, several tasks that each do the same whole count are a mistake."""

import unittest

from support import CommandTest, run


class SlurmTasks(CommandTest):
    def test_only_a_whole_count_in_a_step_of_several_tasks_is_warned_of(self):
        shard = ["--shard", "1/3", "--checkpoint", self.temporary_folder() / "q.db"]
        for variable, tasks, options, warned in [("SLURM_STEP_NUM_TASKS", "3", [], True),
                                                 ("SLURM_STEP_NUM_TASKS", "1", [], False),
                                                 ("SLURM_STEP_NUM_TASKS", "3", shard, False),
                                                 ("SLURM_NTASKS", "3", [], False)]:
            done = run(8, *options, env={variable: tasks})
            self.assertEqual((done.returncode, "Slurm has 3 tasks" in done.stderr), (0, warned))


if __name__ == "__main__":
    unittest.main()

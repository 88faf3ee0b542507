"""Starts ranks on this machine, over shared memory and loopback, with Open MPI 4 or 5."""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "store"))
from checkpoints import JOB, PATIENCE, PUBLISHED, TOTAL, LongRunTest, run, sql  # noqa: E402, F401
from support import redirected  # noqa: E402, F401

MPIRUN = os.environ["MPIRUN"]
IS_VERSION_4 = ") 4." in subprocess.check_output([MPIRUN, "--version"], text=True)
LOCAL = ["--allow-run-as-root", "--oversubscribe", "--mca", "pml", "ob1", *(
    ["--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo", "--mca", "plm", "isolated"]
    if IS_VERSION_4 else ["--mca", "btl", "self,sm"])]


def on_ranks(ranks, fault=None, bind="none"):
    # Open MPI does not free all that it allocates. Its own waits spin unless told to yield.
    return {"prefix": [MPIRUN, *LOCAL, "--bind-to", bind, "-np", str(ranks)],
            "program": os.environ["FAULTY_NQUEENS_MPI" if fault else "NQUEENS_MPI"],
            "env": {"FAULT": fault or "", "ASAN_OPTIONS": "detect_leaks=0",
                    "OMPI_MCA_mpi_yield_when_idle": "1"}}


def pid_of_rank(launcher, rank):
    (pid,) = (int(pid) for task in Path(f"/proc/{launcher.pid}/task").iterdir()
              for pid in (task / "children").read_text().split()
              if f"OMPI_COMM_WORLD_RANK={rank}".encode()
              in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"))
    return pid


class MpiTest(LongRunTest):
    def launch(self, *arguments, **options):
        process = self.start(*arguments, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)  # a kill would leave the ranks behind
        return process

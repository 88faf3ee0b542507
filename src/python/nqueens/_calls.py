"""Runs the library's calls so that Ctrl-C stops them.

Python handles a signal only on its main thread, and only between bytecodes. So a call runs on a
thread of its own, while the caller waits in Python, reports progress, and cancels the call if any
exception ends the wait."""

from __future__ import annotations

import threading
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Callable, Optional, TypeVar

from . import _native
from ._arguments import choice, whole_number

POLL_SECONDS = 0.05

Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    """How far a call has come."""

    fraction: float  # of the estimated work, from 0 to 1
    seconds: float
    seconds_left: Optional[float]  # None while unknown
    units_done: int
    units_total: int  # 0 except in a count


ProgressCallback = Optional[Callable[[Progress], object]]


class Runner:
    """The options of one call, or of one listing's calls."""

    def __init__(self, threads: Optional[int], progress: ProgressCallback, *,
                 runtime: str = "pthreads", pin: str = "auto", kernel: str = "auto") -> None:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function, not {progress!r}")
        self.progress = progress
        self.control = _native.new_control(
            0 if threads is None else whole_number("threads", threads, 1, _native.NQ_MAX_THREADS),
            choice("runtime", runtime, _native.RUNTIMES), choice("pin", pin, _native.PINS),
            choice("kernel", kernel, _native.KERNELS))

    def run(self, call: Callable[[_native.Control], Result]) -> Result:
        outcome: Future[Result] = Future()

        def work() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(call(self.control))
                except BaseException as failure:
                    outcome.set_exception(failure)

        try:
            threading.Thread(target=work, name="nqueens").start()
            finished = False
            while not finished:
                finished = bool(wait([outcome], POLL_SECONDS).done)
                self.report_progress()
        except BaseException:
            _native.cancel(self.control)
            if not outcome.cancel():
                wait([outcome])  # so that a checkpoint is saved and unlocked
            raise
        return outcome.result()

    def report_progress(self) -> None:
        if self.progress is not None and (fields := _native.take_progress(self.control)):
            fraction, seconds, left, *units = fields
            self.progress(Progress(fraction, seconds, None if left < 0 else left, *units))

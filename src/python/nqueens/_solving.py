"""One solution of a board of any size."""

from typing import Optional

from . import _arguments, _native
from ._arguments import Squares
from ._calls import ProgressCallback, Runner
from ._pictures import Board, Marks, marked


def solve(n: int, *, seed: int = 0, queens: Squares = (), blocked: Squares = (),
          threads: Optional[int] = None, time_limit: Optional[float] = None,
          progress: ProgressCallback = None) -> Optional[Board]:
    """One solution, as the column of each row's queen, or None if there is proved to be none.

    The same seed gives the same board. n may be up to 10,000,000. With fixed queens or blocked
    squares, at most 1,000 rows may lack a fixed queen. The other arguments are those of `count`.
    """
    marks = Marks.of(n, queens, blocked, _native.NQ_MAX_BOARD_SIZE)
    board = _arguments.board(n, *marks)
    seed = _arguments.unsigned("seed", seed, 64)
    limit = _arguments.seconds("time_limit", time_limit)
    columns = Runner(threads, progress).run(
        lambda control: _native.solve(control, board, seed, limit))
    return None if columns is None else marked(Board(memoryview(columns).cast("i")), marks)

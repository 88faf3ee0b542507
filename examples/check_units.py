#!/usr/bin/env python3
"""Recomputes the join's units of a small empty board, from their definition in docs/methods.md.

    nqueens status q10.db --units | examples/check_units.py 10

It shares no code with the library, and visits every solution, so keep the size below 13.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Iterator


def solutions(size: int, columns: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    row = len(columns)
    if row == size:
        yield columns
    for column in set(range(size)) - set(columns):
        if all(abs(column - other) != row - above for above, other in enumerate(columns)):
            yield from solutions(size, (*columns, column))


def rotated(bits: int, width: int, turns: int) -> int:
    return (bits << turns | bits >> (width - turns)) & ((1 << width) - 1)


def reverse(bits: int, width: int) -> int:
    return sum((bits >> i & 1) << (width - 1 - i) for i in range(width))


def half(bits: int, size: int, parity: int) -> int:
    return sum((bits >> i & 1) << (i // 2) for i in range(parity, size, 2))


def rank_on_even_board(bits: int, width: int) -> int:
    images = [bits, reverse(bits, width)]
    if 2 * bin(bits).count("1") == width:
        images += [image ^ ((1 << width) - 1) for image in images]
    return min(rotated(image, width, turns) for image in images for turns in range(width))


def score(a: int, b: int) -> int:
    return 2 if a > b else 1 if a == b else 0


def multiplicity(white_columns: int, key: int, size: int) -> int:
    even, odd = half(white_columns, size, 0), half(white_columns, size, 1)
    if size % 2 == 0:
        return score(min(rank_on_even_board(part, size // 2) for part in (even, odd)), key)
    return score(min(even, reverse(even, size // 2 + 1)), key) * score(reverse(odd, size // 2), odd)


def main() -> None:
    size = int(sys.argv[1])
    columns_by_rows = defaultdict(list)
    for columns in solutions(size):
        white = [(row, column) for row, column in enumerate(columns) if (row + column) % 2 == 0]
        columns_by_rows[sum(1 << r for r, _ in white)].append(sum(1 << c for _, c in white))

    total = 0
    for unit in csv.DictReader(sys.stdin):
        rows = int(unit["white_rows"], 16)
        value = int(unit["weight"]) * sum(
            multiplicity(white_columns, half(rows, size, 0), size)
            for turn in range(int(unit["turns"]))
            for white_columns in columns_by_rows[rotated(rows, size, turn)])
        if value != int(unit["value"]):
            sys.exit(f"unit {unit['unit']} is stored as {unit['value']}, but should be {value}")
        total += value
    print(total)


if __name__ == "__main__":
    main()

"""What a notebook shows."""

import unittest
from xml.etree import ElementTree

import nqueens


def shapes(result, tag):
    return ElementTree.fromstring(result._repr_svg_()).findall(f".//{{*}}{tag}")


def square_of(shape, x="x", y="y"):
    return int(float(shape.get(y))), int(float(shape.get(x)))


class Pictures(unittest.TestCase):
    def test_a_board_has_its_queens_in_place(self):
        board = next(nqueens.solutions(8))
        self.assertEqual(list(map(square_of, shapes(board, "text"))), list(enumerate(board)))

    def test_a_large_board_has_dots(self):
        board = nqueens.solve(500)
        self.assertEqual([square_of(dot, "cx", "cy") for dot in shapes(board, "circle")],
                         list(enumerate(board)))

    def test_some_are_not_drawn(self):
        for result in [nqueens.solve(0), nqueens.solve(10_001), nqueens.heatmap(0)]:
            self.assertIsNone(result._repr_svg_())

    def test_a_heat_map_shows_each_count(self):
        for size, queens in [(1, []), (3, []), (4, []), (8, []), (8, [(0, 1)])]:
            counts = nqueens.heatmap(size, queens=queens)
            self.assertEqual({square_of(text): int(text.text) for text in shapes(counts, "text")},
                             {(row, column): counts[row][column]
                              for row in range(size) for column in range(size)})

    def test_a_fixed_queen_does_not_squeeze_the_scale(self):
        counts = nqueens.heatmap(8, queens=[(0, 3)])
        fills = {square_of(square): square.get("fill") for square in shapes(counts, "rect")}
        self.assertEqual((fills[0, 3], fills[0, 0]), ("#ffffff", "#e2ded4"))
        self.assertLessEqual({"#440154", "#fde725"}, set(fills.values()))


if __name__ == "__main__":
    unittest.main()

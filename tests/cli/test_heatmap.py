import os
import unittest
from random import Random
from xml.etree import ElementTree

import naive
from support import CommandTest

SVG = "{http://www.w3.org/2000/svg}"


def naive_map(grid):
    counts = [[0] * len(grid) for _ in grid]
    for columns in naive.solutions(grid):
        for row, column in enumerate(columns):
            counts[row][column] += 1
    return counts


def empty(size):
    return ["." * size] * size


def numbers(text, separator=None):
    return [[int(word) for word in line.split(separator)] for line in text.splitlines()]


class Heatmap(CommandTest):
    def test_empty_boards(self):
        for size in range(10):
            expected = naive_map(empty(size))
            for engine in ("join", "search", "cover"):
                text = self.output("heatmap", size, "--engine", engine, "--format", "csv", "-t", 3)
                self.assertEqual(numbers(text, ","), expected, (size, engine))

    def test_boards_with_some_symmetry_or_none(self):
        random = Random(6)
        grids = [naive.random_grid(random, 8, 0.1, 0.1) for _ in range(4)]
        for squares in ({(0, 0)}, {(0, 6)}, {(0, 3)}, {(3, 1)}, {(0, 1), (6, 5)},
                        {(0, 1), (1, 6), (6, 5), (5, 0)}):
            grids.append(["".join(".X"[(row, column) in squares] for column in range(7))
                          for row in range(7)])
        for grid in grids:
            text = self.output("heatmap", "--board", "-", input="\n".join(grid))
            self.assertEqual(numbers(text), naive_map(grid), grid)

    def test_text_is_aligned(self):
        self.assertEqual(self.output("heatmap", 8).splitlines()[:2],
                         [" 4   8  16  18  18  16   8   4", " 8  16  14   8   8  14  16   8"])

    def test_json_has_the_record_and_the_squares(self):
        record = self.record("heatmap", 6)
        self.assertEqual((record["n"], record["solutions"], record["check"]), (6, "4", "match"))
        self.assertEqual(record["squares"], [list(map(str, row)) for row in naive_map(empty(6))])

    def test_svg_has_every_count(self):
        for size in (0, 1, 3, 5, 6, 8):
            picture = ElementTree.fromstring(self.output("heatmap", size, "--format", "svg"))
            titles = [square.find(SVG + "title").text for square in picture.iter(SVG + "g")]
            self.assertEqual(titles,
                             [f"{row},{column}: {count}"
                              for row, counts in enumerate(naive_map(empty(size)), 1)
                              for column, count in enumerate(counts, 1)])
        fills = {square.find(SVG + "title").text: square.find(SVG + "rect").get("fill")
                 for square in picture.iter(SVG + "g")}
        self.assertEqual((fills["1,1: 4"], fills["1,4: 18"]), ("#440154", "#fde725"))

    def test_the_legend_is_in_per_cent_as_the_cells_are(self):
        picture = ElementTree.fromstring(self.output("heatmap", 8, "--format", "svg"))
        cells = [float(text.text) for text in picture.findall(f"{SVG}g/{SVG}text")]
        ends = [text.text for text in picture.findall(SVG + "text") if text.get("text-anchor")]
        self.assertEqual((min(cells), max(cells), ends), (4.3, 19.6, ["4.3%", "19.6%"]))

    def test_svg_marks_fixed_queens_and_blocked_squares(self):
        picture = ElementTree.fromstring(
            self.output("heatmap", 8, "--queen", "d4", "--block", "1,2", "--format", "svg"))
        marked = [square.find(SVG + "title").text for square in picture.iter(SVG + "g")
                  if square.find(SVG + "path") is not None]
        self.assertEqual(marked, ["1,2: 0", "5,4: 7"])

    def test_rows_that_do_not_add_up_fail_the_run(self):
        self.assert_refused(["heatmap", 8, "--engine", "search"], "row 1 of the heat map adds up",
                            status=3, program=os.environ["FAULTY_NQUEENS"], env={"FAULT": "count"})

    def test_progress_and_interruption(self):
        process = self.start("heatmap", 19, "--progress", "-t", 1)
        self.assertRegex(process.stderr.readline(), r"^heatmap +\d+\.\d+%")
        process.terminate()
        self.assertEqual(process.communicate()[0], "")
        self.assertEqual(process.returncode, -15)


if __name__ == "__main__":
    unittest.main()

"""A board and a heat map: a plain tuple and a plain list that also draw themselves as SVG."""

from typing import Optional

MOST_PIXELS = 640  # across a board
MOST_WITH_SQUARES = 64
MOST_DRAWN = 10_000
MOST_LEGIBLE_DIGITS = 7  # a longer count shows only under the pointer

LIGHT, DARK, INK = "#f0e2c4", "#8fb0a4", "#1f2d3a"
IN_NO_SOLUTION, IN_EVERY_SOLUTION = "#e2ded4", "#ffffff"

# Even steps along viridis, the public-domain scale by van der Walt and Smith.
VIRIDIS = ["440154", "472d7b", "3b528b", "2c728e", "21918c", "28ae80", "5ec962", "addc30", "fde725"]


def row_text(column: int, size: int) -> str:
    return ("." * column + "Q").ljust(size, ".")


def svg(size: int, pixels: int, title: str, shapes: list[str]) -> str:
    """A picture in which each square is one unit wide."""
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" '
            f'viewBox="0 0 {size} {size}" role="img" font-family="sans-serif" '
            f'text-anchor="middle"><title>{title}</title>{"".join(shapes)}</svg>')


class Board(tuple[int, ...]):
    """A solution: the column of each row's queen."""

    __slots__ = ()

    def rows(self) -> list[str]:
        """The board as text, such as [".Q..", "...Q", "Q...", "..Q."]."""
        return [row_text(column, len(self)) for column in self]

    def _repr_svg_(self) -> Optional[str]:
        size = len(self)
        if not 0 < size <= MOST_DRAWN:
            return None
        shapes = [f'<rect width="{size}" height="{size}" fill="{LIGHT}"/>']
        if size <= MOST_WITH_SQUARES:
            dark = "".join(f"M{column} {row}h1v1h-1z" for row in range(size)
                           for column in range(size) if (row + column) % 2)
            shapes.append(f'<path d="{dark}" fill="{DARK}"/>')
            shapes += [f'<text x="{column + 0.5}" y="{row + 0.8}" font-size="0.85" fill="{INK}">'
                       '&#9819;</text>' for row, column in enumerate(self)]
        else:
            radius = max(0.5, size / MOST_PIXELS)
            shapes += [f'<circle cx="{column + 0.5}" cy="{row + 0.5}" r="{radius:.2f}" '
                       f'fill="{INK}"/>' for row, column in enumerate(self)]
        return svg(size, min(40 * size, MOST_PIXELS), f"{size} queens", shapes)


def colours(solutions: int, scale: list[int]) -> tuple[str, str]:
    """Of a square and of its label. `scale` holds the counts that the colours must tell apart."""
    if solutions not in scale:
        return IN_EVERY_SOLUTION if solutions else IN_NO_SOLUTION, INK
    heat = (solutions - min(scale)) / max(max(scale) - min(scale), 1)
    position = heat * (len(VIRIDIS) - 1)
    step = min(int(position), len(VIRIDIS) - 2)
    colder, hotter = map(bytes.fromhex, VIRIDIS[step:step + 2])
    mixed = bytes(round(cold + (hot - cold) * (position - step))
                  for cold, hot in zip(colder, hotter))
    return "#" + mixed.hex(), "#ffffff" if heat < 0.5 else INK


class Heatmap(list[list[int]]):
    """For each row and column, the number of solutions with a queen there."""

    def _repr_svg_(self) -> Optional[str]:
        size = len(self)
        if size == 0:
            return None
        # A fixed queen's square is left off the scale, or all others would crowd into one end.
        scale = [count for counts in self for count in counts if 0 < count < sum(counts)]
        digits = max(len(str(count)) for counts in self for count in counts)
        shapes = []
        for row, counts in enumerate(self):
            for column, solutions in enumerate(counts):
                fill, ink = colours(solutions, scale)
                label = (f'<text x="{column + 0.5}" y="{row + 0.6}" fill="{ink}" '
                         f'font-size="{min(0.35, 1.4 / digits):.2f}">{solutions}</text>')
                shapes.append(f'<g><title>({row}, {column}): {solutions:,}</title><rect '
                              f'x="{column}" y="{row}" width="0.98" height="0.98" fill="{fill}"/>'
                              f'{label if digits <= MOST_LEGIBLE_DIGITS else ""}</g>')
        return svg(size, min(48 * size, MOST_PIXELS), "Solutions through each square", shapes)

/* The sheet is made of shapes alone, so it needs no font, and it has its own background, so it
 * suits light and dark pages. */
#include "output/board_sheet.h"

#include <stdio.h>

#include "output/svg.h"
#include "output/wording.h"

/* In the picture's units, which are half a pixel each. */
enum { SQUARE = 48, FRAME = 10, GAP = 44, UNITS_PER_PIXEL = 2 };

#define LIGHT_SQUARE "#f0e2c4"
#define DARK_SQUARE "#8fb0a4"
#define GOLD "#e9b949"

/* Fills one square. */
static const char QUEEN[] =
    "<g id=\"queen\" fill=\"" INK "\">"
    "<path d=\"M12.5 34 7 15l8.5 10L15.5 11 21 23.5 24 9l3 14.5L32.5 11V25L41 15"
    "l-5.5 19z\" stroke=\"" INK "\" stroke-linejoin=\"round\"/>"
    "<circle cx=\"7\" cy=\"14\" r=\"2.6\"/><circle cx=\"15.5\" cy=\"10\" r=\"2.6\"/>"
    "<circle cx=\"24\" cy=\"8\" r=\"2.6\"/><circle cx=\"32.5\" cy=\"10\" r=\"2.6\"/>"
    "<circle cx=\"41\" cy=\"14\" r=\"2.6\"/>"
    "<rect x=\"12.5\" y=\"34\" width=\"23\" height=\"3\" fill=\"" GOLD "\"/>"
    "<rect x=\"10\" y=\"37\" width=\"28\" height=\"5\" rx=\"2\"/></g>\n";

static void print_shapes(int size)
{
    int side = size * SQUARE;
    printf("<defs>\n%s<g id=\"board\">"
           "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"" INK "\"/>"
           "<rect width=\"%d\" height=\"%d\" fill=\"" LIGHT_SQUARE "\"/>"
           "<path fill=\"" DARK_SQUARE "\" d=\"",
           QUEEN, -FRAME, -FRAME, side + 2 * FRAME, side + 2 * FRAME, FRAME, side, side);
    for (int row = 0; row < size; row++)
        for (int column = 1 - row % 2; column < size; column += 2)
            printf("M%d %dh%dv%dh%dz", column * SQUARE, row * SQUARE, SQUARE, SQUARE, -SQUARE);
    puts("\"/></g>\n</defs>");
}

static void print_board(const uint8_t *columns, int size, int x, int y)
{
    printf("<g transform=\"translate(%d %d)\"><title>", x, y);
    for (int row = 0; row < size; row++)
        printf(row ? " %d" : "%d", columns[row] + 1);
    fputs("</title><use xlink:href=\"#board\"/>", stdout);
    for (int row = 0; row < size; row++)
        printf("<use xlink:href=\"#queen\" x=\"%d\" y=\"%d\"/>", columns[row] * SQUARE,
               row * SQUARE);
    puts("</g>");
}

void board_sheet_print(const board_sheet *sheet)
{
    /* The fewest rows that leave the sheet at most three times as wide as it is high. */
    int down = 1;
    while (3 * down * down < sheet->count)
        down++;
    int across = sheet->count ? (sheet->count + down - 1) / down : 1;
    int pitch = sheet->size * SQUARE + 2 * FRAME + GAP;
    int width = across * pitch + GAP, height = down * pitch + GAP;

    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
           "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" role=\"img\">\n"
           "<title>%d solution%s of the %d-queens problem</title>\n",
           width / UNITS_PER_PIXEL, height / UNITS_PER_PIXEL, width, height, sheet->count,
           plural(sheet->count), sheet->size);
    print_shapes(sheet->size);
    printf("<rect width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"" PAPER "\"/>\n", width, height,
           GAP / 2);
    for (int i = 0; i < sheet->count; i++)
        print_board(sheet->columns[i], sheet->size, i % across * pitch + GAP + FRAME,
                    i / across * pitch + GAP + FRAME);
    puts("</svg>");
}

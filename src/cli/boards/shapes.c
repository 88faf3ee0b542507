#include "boards/shapes.h"

#include <stdio.h>

#include "output/svg.h"

/* In the picture's units. The frame is wider at the top and left, where it holds the numbers. */
enum { FRAME = 10, NUMBERED_FRAME = 44, GAP = 44, DIGIT_PITCH = 14, DIGIT_HEIGHT = 18 };
enum { UNITS_PER_PIXEL = 2, MAX_PIXELS = 8000 };

#define LIGHT_SQUARE "#f0e2c4"
#define DARK_SQUARE "#8fb0a4"
#define BLOCKED_SQUARE "#5d6670"

/* Each fills one square. The marks differ in shape as well as in colour. */
static const char PIECES[] =
    "<g id=\"queen\" fill=\"" INK "\">"
    "<path d=\"M12.5 34 7 15l8.5 10L15.5 11 21 23.5 24 9l3 14.5L32.5 11V25L41 15"
    "l-5.5 19z\" stroke=\"" INK "\" stroke-linejoin=\"round\"/>"
    "<circle cx=\"7\" cy=\"14\" r=\"2.6\"/><circle cx=\"15.5\" cy=\"10\" r=\"2.6\"/>"
    "<circle cx=\"24\" cy=\"8\" r=\"2.6\"/><circle cx=\"32.5\" cy=\"10\" r=\"2.6\"/>"
    "<circle cx=\"41\" cy=\"14\" r=\"2.6\"/>"
    "<rect x=\"12.5\" y=\"34\" width=\"23\" height=\"3\" fill=\"" GOLD "\"/>"
    "<rect x=\"10\" y=\"37\" width=\"28\" height=\"5\" rx=\"2\"/></g>\n"
    "<path id=\"fixed\" d=\"M1 1h46v46H1z\" fill=\"" GOLD "\" stroke=\"" INK
    "\" stroke-width=\"2\"/>\n"
    "<g id=\"blocked\"><path d=\"M0 0h48v48H0z\" fill=\"" BLOCKED_SQUARE "\"/>"
    "<path d=\"M15 15l18 18m0-18L15 33\" stroke=\"" PAPER "\" stroke-width=\"3\"/></g>\n";

/* Pen strokes in a box of 10 by 18. */
static const char *const DIGITS[] = {
    "M0 5a5 5 0 0 1 10 0v8a5 5 0 0 1-10 0z",
    "M2 3l4-3v18",
    "M0 4a5 4.5 0 1 1 9 3L0 18h10",
    "M1 0h9L4 7a5.5 5.5 0 1 1-4 9",
    "M8 18V0L0 13h10",
    "M9 0H2L1 8a5.5 5.3 0 1 1-1 8",
    "M7 0 .6 10.6a5 5 0 1 0 1-1.3",
    "M0 0h10L3 18",
    "M5 8a4 4 0 1 1 .1 0a5 5 0 1 1-.2 0",
    "M3 18 9.4 7.4a5 5 0 1 0-1 1.3",
};

static void use_shape(const char *name, int x, int y)
{
    printf("<use xlink:href=\"#%s\" x=\"%d\" y=\"%d\"/>", name, x, y);
}

/* Centred on x and y. */
static void draw_number(int number, int x, int y)
{
    char digits[16];
    int count = snprintf(digits, sizeof digits, "%d", number);
    for (int i = 0; i < count; i++)
        use_shape((char[]){'d', digits[i], '\0'}, x + (2 * i - count) * DIGIT_PITCH / 2 + 2,
                  y - DIGIT_HEIGHT / 2);
}

/* Rows and columns count from 1 at the top left, as they do in options and messages. */
static void draw_coordinates(int size)
{
    fputs("<g fill=\"none\" stroke=\"" PAPER "\" stroke-width=\"2.2\" stroke-linecap=\"round\" "
          "stroke-linejoin=\"round\">",
          stdout);
    for (int i = 0; i < size; i++) {
        draw_number(i + 1, i * SQUARE + SQUARE / 2, -NUMBERED_FRAME / 2);
        draw_number(i + 1, -NUMBERED_FRAME / 2, i * SQUARE + SQUARE / 2);
    }
    puts("</g>");
}

static void draw_marks(const char *name, const nq_position *squares, size_t count)
{
    for (size_t i = 0; i < count; i++)
        use_shape(name, squares[i].column * SQUARE, squares[i].row * SQUARE);
}

void draw_blocked_squares(const nq_board *board)
{
    draw_marks("blocked", board->blocked, board->blocked_count);
}

static void define_shapes(const nq_board *puzzle)
{
    printf("<defs>\n%s", PIECES);
    for (int digit = 0; digit < 10; digit++)
        printf("<path id=\"d%d\" d=\"%s\"/>\n", digit, DIGITS[digit]);

    /* A row's dark squares are the dashes of one thick line. */
    int side = puzzle->size * SQUARE, framed = side + NUMBERED_FRAME + FRAME;
    printf("<g id=\"board\">"
           "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"" INK "\"/>"
           "<rect width=\"%d\" height=\"%d\" fill=\"" LIGHT_SQUARE "\"/>"
           "<path stroke=\"" DARK_SQUARE "\" stroke-width=\"%d\" stroke-dasharray=\"%d\" d=\"",
           -NUMBERED_FRAME, -NUMBERED_FRAME, framed, framed, FRAME, side, side, SQUARE, SQUARE);
    for (int row = 0; row < puzzle->size; row++)
        printf("M%d %dH%d", row % 2 ? 0 : SQUARE, row * SQUARE + SQUARE / 2, side);
    puts("\"/>");
    draw_coordinates(puzzle->size);
    draw_blocked_squares(puzzle);
    draw_marks("fixed", puzzle->queens, puzzle->queen_count);
    puts("</g>\n</defs>");
}

static int board_pitch(int size)
{
    return size * SQUARE + NUMBERED_FRAME + FRAME + GAP;
}

int begin_picture(const nq_board *puzzle, int count, const char *title)
{
    /* The fewest rows that leave the picture at most three times as wide as it is high. */
    int down = 1;
    while (3 * down * down < count)
        down++;
    int across = count ? (count + down - 1) / down : 1, pitch = board_pitch(puzzle->size);
    int width = across * pitch + GAP, height = down * pitch + GAP;
    int scale = UNITS_PER_PIXEL + width / (UNITS_PER_PIXEL * MAX_PIXELS) * UNITS_PER_PIXEL;

    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
           "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" role=\"img\">\n<title>",
           width / scale, height / scale, width, height);
    print_svg_text(stdout, title);
    puts("</title>");
    define_shapes(puzzle);
    printf("<rect width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"" PAPER "\"/>\n", width, height,
           GAP / 2);
    return across;
}

void begin_drawn_board(int size, int index, int boards_across)
{
    printf("<g transform=\"translate(%d %d)\"><use xlink:href=\"#board\"/>",
           index % boards_across * board_pitch(size) + GAP + NUMBERED_FRAME,
           index / boards_across * board_pitch(size) + GAP + NUMBERED_FRAME);
}

void draw_queen(int row, int column)
{
    use_shape("queen", column * SQUARE, row * SQUARE);
}

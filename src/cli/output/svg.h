/* What the SVG pictures share. */
#ifndef NQ_CLI_OUTPUT_SVG_H
#define NQ_CLI_OUTPUT_SVG_H

#include <stdio.h>

#define PAPER "#faf7f0"
#define INK "#1f2d3a"

/* Prints the content of an element, escaped so that it cannot become markup. */
void print_svg_text(FILE *file, const char *text);

#endif

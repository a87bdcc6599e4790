/* A gnuplot script, built from shapes in pixels, with y running down. gnuplot's own layout knows nothing of
 * how wide text is, so the charts place everything themselves. Shapes cover earlier ones; text is on top. */
#pragma once

#include "plot/charts.h"
#include "plot/glyphs.h"
#include "plot/lettering.h"
#include "plot/palette.h"

enum { CANVAS_WIDTH = 900 };

typedef struct {
    double x, y;
} Point;

typedef struct {
    double left, top, right, bottom;
} Box;

typedef struct {
    Colour colour;
    double width;
    bool is_dashed;
} Pen;

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
    ALIGN_UPRIGHT, /* centred, and read upwards */
    ALIGN_SLANTED, /* rising to end at the point */
} Align;

/* Start from zero but for the format and the glyphs. */
typedef struct {
    ChartFormat format;
    Glyphs *glyphs;
    bool lacks_glyphs; /* some text was drawn with a ? in place of a character */
    double height;
    Text labels, clauses, data;
    char style[128]; /* of the last clause, which further shapes in that style join */
    Arena arena;
} Canvas;

void canvas_box(Canvas *canvas, Box box, Colour colour);
void canvas_polygon(Canvas *canvas, const Point *points, size_t count, Colour colour, double opacity);
void canvas_line(Canvas *canvas, const Point *points, size_t count, Pen pen);
void canvas_segment(Canvas *canvas, Point from, Point to, Pen pen);
void canvas_outline(Canvas *canvas, Box box, Pen pen);

/* `at.y` is the middle of the line. Any text is safe, and is drawn as it is. */
void canvas_text(Canvas *canvas, Point at, Align align, Font font, Colour colour, const char *text);

/* `title` names the image for those who cannot see it. Several canvases may be rendered at once. */
bool canvas_render(Canvas *canvas, const char *title, Text *image, Error *error);
void canvas_free(Canvas *canvas);

const char *chart_format_ending(ChartFormat format);

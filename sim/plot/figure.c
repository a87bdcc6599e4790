#include "plot/figure.h"

#include <math.h>

enum { PAGE_WIDTH = PAGE_RIGHT - PAGE_LEFT, LEGEND_LINE = 22, SYMBOL_ROOM = 25, MOST_LINES = 12 };

void figure_label(Figure *figure, Point at, Align align, Font font, Colour colour, double width,
                  const char *text) {
    canvas_text(&figure->canvas, at, align, font, colour, lettering_fit(figure->arena, text, font, width));
}

static void paragraph(Figure *figure, Font font, Colour colour, const char *text) {
    double height = round(1.45 * font.size);
    text = lettering_clean(figure->arena, text);
    for (int lines = 1; *text && lines <= MOST_LINES; lines++) {
        const char *line =
            lines < MOST_LINES ? lettering_next_line(figure->arena, &text, font, PAGE_WIDTH) : text;
        figure_label(figure, (Point){PAGE_LEFT, figure->y + height / 2}, ALIGN_LEFT, font, colour, PAGE_WIDTH,
                     line);
        figure->y += height;
    }
}

void figure_begin(Figure *figure, const char *title, const char *scope) {
    figure->title = title;
    figure->scope = scope;
    figure->y = 18;
    paragraph(figure, (Font){19, true}, COLOUR_INK, title);
    paragraph(figure, (Font){14}, COLOUR_MUTED, figure->scenario_title);
    paragraph(figure, FONT_LABEL, COLOUR_INK, scope);
    figure->y += 8;
}

static void disc(Figure *figure, Point at, double radius, Colour colour) {
    Point rim[16];
    for (size_t i = 0; i < COUNT_OF(rim); i++)
        rim[i] =
            (Point){at.x + radius * cos((double)i * M_PI / 8), at.y + radius * sin((double)i * M_PI / 8)};
    canvas_polygon(&figure->canvas, rim, COUNT_OF(rim), colour, 1);
}

static void cross(Figure *figure, Point at, double reach, Colour colour) {
    for (int slope = -1; slope <= 1; slope += 2)
        canvas_segment(&figure->canvas, (Point){at.x - reach, at.y - slope * reach},
                       (Point){at.x + reach, at.y + slope * reach}, (Pen){colour, reach / 2});
}

void figure_target(Figure *figure, Box box, Colour colour) {
    Point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    canvas_polygon(&figure->canvas, corners, COUNT_OF(corners), colour, 0.07);
    canvas_outline(&figure->canvas, box, (Pen){colour, 1.2, true});
}

void figure_symbol(Figure *figure, Point at, Symbol symbol, Colour colour) {
    Box swatch = {at.x - 9, at.y - 7, at.x + 9, at.y + 7};
    switch (symbol) {
    case SYMBOL_NONE: break;
    case SYMBOL_DOT: disc(figure, at, 4.2, colour); break;
    case SYMBOL_HOLLOW_DASHED:
    case SYMBOL_HOLLOW:
        for (int side = -1; symbol == SYMBOL_HOLLOW_DASHED && side <= 1; side += 2)
            canvas_segment(&figure->canvas, (Point){at.x + 7 * side, at.y}, (Point){at.x + 12 * side, at.y},
                           (Pen){colour, 2});
        disc(figure, at, 5, colour);
        disc(figure, at, 3.2, COLOUR_PAPER);
        break;
    case SYMBOL_CROSS: cross(figure, at, 4, colour); break;
    case SYMBOL_PENDING:
        for (int dot = -1; dot <= 1; dot++) disc(figure, (Point){at.x + 4.5 * dot, at.y}, 1.4, colour);
        break;
    case SYMBOL_LINE:
        canvas_box(&figure->canvas, (Box){swatch.left, at.y - 2, swatch.right, at.y + 2}, colour);
        break;
    case SYMBOL_AREA: canvas_box(&figure->canvas, swatch, colour); break;
    case SYMBOL_TARGET: figure_target(figure, swatch, colour); break;
    case SYMBOL_ASTERISK:
        canvas_text(&figure->canvas, (Point){at.x + 4, at.y + 2}, ALIGN_CENTRE, (Font){16}, colour, "*");
        break;
    case SYMBOL_SPECK:
        canvas_box(&figure->canvas, (Box){at.x - 1, at.y - 1, at.x + 1, at.y + 1}, colour);
        break;
    case SYMBOL_OUTLINE: canvas_outline(&figure->canvas, swatch, (Pen){colour, 1.2}); break;
    case SYMBOL_NEVER_CELL:
        canvas_box(&figure->canvas, swatch, colour);
        cross(figure, at, 3, COLOUR_PAPER);
        break;
    }
}

void figure_legend_break(Figure *figure) {
    if (figure->legend_x > 0) figure->y += LEGEND_LINE;
    figure->legend_x = 0;
}

void figure_legend(Figure *figure, Symbol symbol, Colour colour, const char *label) {
    Font font = symbol == SYMBOL_NONE ? FONT_HEADING : FONT_LABEL;
    label = lettering_fit(figure->arena, label, font, PAGE_WIDTH - SYMBOL_ROOM);
    double indent = symbol == SYMBOL_NONE ? 0 : SYMBOL_ROOM, width = indent + lettering_width(label, font);
    if (symbol == SYMBOL_NONE || figure->legend_x + width > PAGE_RIGHT) figure_legend_break(figure);
    double x = fmax(figure->legend_x, PAGE_LEFT), y = figure->y + LEGEND_LINE / 2.0;
    figure_symbol(figure, (Point){x + 9, y}, symbol, colour);
    canvas_text(&figure->canvas, (Point){x + indent, y}, ALIGN_LEFT, font, COLOUR_INK, label);
    figure->legend_x = x + width + 18;
}

double figure_body(Figure *figure) {
    figure_legend_break(figure);
    return figure->y += 12;
}

void figure_note(Text *notes, const char *sentence) {
    text_printf(notes, "%s%s", notes->length ? " " : "", sentence);
}

void figure_end(Figure *figure, const char *progress, const char *source) {
    if (figure->canvas.lacks_glyphs)
        figure_note(&figure->left_out,
                    "A ? stands for a character that no installed font has; SVG charts keep it.");
    figure->y += 10;
    canvas_segment(&figure->canvas, (Point){PAGE_LEFT, figure->y}, (Point){PAGE_RIGHT, figure->y},
                   (Pen){COLOUR_GRID, 1});
    figure->y += 8;
    paragraph(figure, FONT_SMALL, COLOUR_WARNING, progress);
    paragraph(figure, FONT_SMALL, COLOUR_WARNING, text_string(&figure->warning));
    paragraph(figure, FONT_SMALL, COLOUR_INK, text_string(&figure->left_out));
    paragraph(figure, FONT_SMALL, COLOUR_MUTED, text_string(&figure->key));
    paragraph(figure, FONT_SMALL, COLOUR_MUTED, source);
    figure->canvas.height = figure->y + 14;
}

void figure_free(Figure *figure) {
    canvas_free(&figure->canvas);
    text_free(&figure->warning);
    text_free(&figure->left_out);
    text_free(&figure->key);
}

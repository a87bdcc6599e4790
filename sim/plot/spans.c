#include "plot/spans.h"

#include "plot/lettering.h"

#include <math.h>

enum { FIGURE_ROOM = 90, HALF_A_LINE = 6, WIDEST_LINE = 290 };

static Scale scale_for(const SpanChart *chart, size_t count) {
    double low = chart->has_bars ? 0 : chart->rows[0].value, high = low;
    for (const SpanRow *row = chart->rows; row < chart->rows + count; row++) {
        low = fmin(low, fmin(row->low, row->value));
        high = fmax(high, fmax(row->high, row->value));
    }
    return scale_rounded(low, high, 6, chart->style);
}

static void draw_row(Figure *figure, const SpanChart *chart, const Scale *scale, const SpanRow *row,
                     Box box) {
    Canvas *canvas = &figure->canvas;
    double y = (box.top + box.bottom) / 2, inset = (box.bottom - box.top) / 9;
    canvas_text(canvas, (Point){PAGE_RIGHT, y}, ALIGN_RIGHT, FONT_SMALL, COLOUR_INK, row->figure);
    if (isnan(row->value)) return;
    double x = scale_x(scale, box, row->value), zero = scale_x(scale, box, 0);
    if (chart->has_bars)
        canvas_box(canvas, (Box){fmin(x, zero), box.top + inset, fmax(x, zero), box.bottom - inset},
                   row->colour);
    if (row->high > row->low)
        canvas_box(canvas, (Box){scale_x(scale, box, row->low), y - 1, scale_x(scale, box, row->high), y + 1},
                   COLOUR_INK);
    if (!chart->has_bars) figure_marker(figure, (Point){x, y}, 0, row->colour, false);
}

/* The rows keep room for one line each, so a label of two is drawn here, over spaces as wide as it is. */
static const char *room_for_label(const SpanRow *row, Arena *arena) {
    if (!row->second_line) return row->label;
    double width =
        fmax(lettering_width(row->label, FONT_SMALL), lettering_width(row->second_line, FONT_SMALL));
    return arena_printf(arena, "%*s", (int)(fmin(width, WIDEST_LINE) / lettering_width(" ", FONT_LABEL)) + 1,
                        "");
}

static void draw_two_lines(Figure *figure, const SpanRow *row, Box box) {
    double x = box.left - 12, y = (box.top + box.bottom) / 2;
    figure_label(figure, (Point){x, y - HALF_A_LINE}, ALIGN_RIGHT, FONT_SMALL, COLOUR_INK, WIDEST_LINE,
                 row->label);
    figure_label(figure, (Point){x, y + HALF_A_LINE}, ALIGN_RIGHT, FONT_SMALL, COLOUR_INK, WIDEST_LINE,
                 row->second_line);
}

static size_t count_fitting(const SpanChart *chart) {
    size_t count = chart->count < MOST_SPAN_ROWS ? chart->count : MOST_SPAN_ROWS;
    for (size_t i = 0; i < count; i++)
        if (chart->rows[i].second_line && count > MOST_TALL_SPAN_ROWS) return MOST_TALL_SPAN_ROWS;
    return count;
}

bool span_chart_draw(const SpanChart *chart, ChartFormat format, Arena *arena, Chart *drawn, Error *error) {
    Glyphs glyphs = {0};
    Figure figure = {.canvas = {format, &glyphs}, .arena = arena, .scenario_title = chart->scenario_title};
    size_t count = count_fitting(chart), rest = chart->count - count;
    RowLabel labels[MOST_SPAN_ROWS];
    for (size_t i = 0; i < count; i++)
        labels[i] = (RowLabel){chart->rows[i].heading, room_for_label(&chart->rows[i], arena)};
    Scale scale = scale_for(chart, count);
    figure_begin(&figure, chart->title, "");
    rows_place(&figure, labels, count, FIGURE_ROOM, &scale, chart->axis_title);
    for (size_t i = 0; i < count; i++) {
        if (chart->rows[i].second_line) draw_two_lines(&figure, &chart->rows[i], labels[i].box);
        draw_row(&figure, chart, &scale, &chart->rows[i], labels[i].box);
    }
    drawn->title = chart->title;
    drawn->left_out = rest ? arena_printf(arena, "Leaves out the last %s %s%s.", number_grouped(rest).text,
                                          chart->what, plural(rest))
                           : "";
    if (rest) figure_note(&figure.left_out, drawn->left_out);
    figure_note(&figure.key, chart->key);
    figure_end(&figure, "", chart->source);
    bool ok = canvas_render(&figure.canvas, chart->title, &drawn->image, error);
    figure_free(&figure);
    glyphs_free(&glyphs);
    return ok;
}

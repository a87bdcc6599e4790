#include "plot/bars.h"

#include <math.h>

Bars bars_create(Figure *figure, size_t part_count, size_t most_bars) {
    Bars bars = {arena_alloc(figure->arena, part_count, sizeof(Part)), part_count,
                 arena_alloc(figure->arena, most_bars, sizeof(RowLabel)),
                 arena_alloc(figure->arena, most_bars, sizeof(Bar))};
    for (size_t i = 0; i < most_bars; i++)
        bars.bars[i].shares = arena_alloc(figure->arena, part_count, sizeof(double));
    return bars;
}

Bar *bars_add(Bars *bars, const char *heading, const char *label, bool is_pending) {
    bars->labels[bars->count] = (RowLabel){heading, label};
    Bar *bar = &bars->bars[bars->count++];
    bar->is_pending = is_pending;
    if (is_pending) bar->message = "pending";
    return bar;
}

static void draw_legend(Figure *figure, const Bars *bars) {
    for (size_t part = 0; part < bars->part_count; part++) {
        bool occurs = false;
        for (size_t i = 0; i < bars->count; i++)
            occurs |= !bars->bars[i].message && fabs(bars->bars[i].shares[part]) > 1e-9;
        if (occurs && bars->parts[part].name)
            figure_legend(figure, SYMBOL_AREA, bars->parts[part].colour, bars->parts[part].name);
    }
}

static Scale share_scale(const Bars *bars) {
    double low = 0, high = 1;
    for (const Bar *bar = bars->bars; bar < bars->bars + bars->count; bar++) {
        double left = bar->start, right = bar->start;
        for (size_t part = 0; !bar->message && part < bars->part_count; part++) {
            left += fmin(bar->shares[part], 0);
            right += fmax(bar->shares[part], 0);
        }
        low = fmin(low, left);
        high = fmax(high, right);
    }
    return scale_exact(low, high, high - low > 1.001 ? 8 : 4, TICKS_PERCENT);
}

static void label_alongside(Figure *figure, Box part, Box row, const char *text) {
    bool goes_left = part.right + lettering_width(text, FONT_SMALL) + 5 > row.right;
    Point at = {goes_left ? part.left - 5 : part.right + 5, (row.top + row.bottom) / 2};
    canvas_text(&figure->canvas, at, goes_left ? ALIGN_RIGHT : ALIGN_LEFT, FONT_SMALL, COLOUR_INK, text);
}

static void draw_bar(Figure *figure, const Bars *bars, const Bar *bar, Box box, const Scale *scale) {
    double y = (box.top + box.bottom) / 2, ends[2] = {bar->start, bar->start};
    if (bar->message) {
        frame_message(figure, box, bar->is_pending ? SYMBOL_PENDING : SYMBOL_CROSS, bar->message);
        return;
    }
    for (size_t part = 0; part < bars->part_count; part++) {
        double share = bar->shares[part], *end = &ends[share > 0];
        if (!(fabs(share) > 0)) continue;
        double from = scale_x(scale, box, *end), to = scale_x(scale, box, *end + share);
        *end += share;
        Colour colour = bars->parts[part].colour;
        canvas_box(&figure->canvas, (Box){fmin(from, to), box.top, fmax(from, to), box.bottom}, colour);
        NumberText text = lettering_percent(share);
        if (lettering_width(text.text, FONT_SMALL) + 4 < fabs(to - from))
            canvas_text(&figure->canvas, (Point){(from + to) / 2, y}, ALIGN_CENTRE, FONT_SMALL,
                        colour_legible_on(colour), text.text);
        else if (bars->has_lone_parts)
            label_alongside(figure, (Box){fmin(from, to), box.top, fmax(from, to), box.bottom}, box,
                            text.text);
    }
    if (bars->has_lone_parts && ends[0] == ends[1])
        label_alongside(figure, (Box){.right = box.left}, box, "0%");
    if (bar->figure)
        canvas_text(&figure->canvas, (Point){PAGE_RIGHT, y}, ALIGN_RIGHT, FONT_SMALL, COLOUR_INK,
                    bar->figure);
}

void bars_draw(Figure *figure, const Bars *bars, const char *axis_title) {
    double widest = 0;
    for (const Bar *bar = bars->bars; bar < bars->bars + bars->count; bar++)
        if (bar->figure && !bar->message) widest = fmax(widest, lettering_width(bar->figure, FONT_SMALL));
    draw_legend(figure, bars);
    Scale scale = share_scale(bars);
    rows_place(figure, bars->labels, bars->count, widest + 14, &scale, axis_title);
    for (size_t i = 0; i < bars->count; i++) {
        Box box = bars->labels[i].box;
        double inset = (box.bottom - box.top) / 9;
        draw_bar(figure, bars, &bars->bars[i],
                 (Box){box.left, box.top + inset, box.right, box.bottom - inset}, &scale);
    }
}

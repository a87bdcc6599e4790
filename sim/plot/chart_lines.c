/* A metric along an axis of amounts: a line for each value of a second axis, a panel for each of a third. */
#include "plot/kinds.h"

#include <math.h>

enum {
    MOST_POINTS = 240,
    MOST_PANELS = 6,
    MOST_SPREADS = 4,
    MOST_OWN_TICKS = 12,
    LEAST_DOT_SPACING = 13,
    STRIP_HEIGHT = 28,
    CROSS_WIDTH = 11,
    PENDING_WIDTH = 18
};

static const double HEADROOM_FOR_SPREADS = 1.6; /* times the highest point; more would flatten the lines */

typedef struct {
    Survey *survey;
    Figure *figure;
    const Metric *metric;
    View view;
    Reading *readings;
    double *amounts; /* of view.along */
    Scale x, y;
    bool has_gaps;
} Lines;

/* Ticks stand at the values themselves while those are few. */
static Scale along_scale(const Lines *lines, int steps) {
    size_t count = lines->view.along.count;
    const double *amounts = lines->amounts;
    double first = amounts[0], last = amounts[count - 1], margin = 0.035 * (last - first);
    bool is_whole = true, is_percent = lines->survey->sweep->axes[lines->view.along.axis].is_percent;
    for (size_t i = 0; i < count; i++) is_whole &= amounts[i] == floor(amounts[i]);
    Scale scale = scale_exact(first, last, steps,
                              is_percent ? TICKS_PERCENT
                              : is_whole ? TICKS_WHOLE
                                         : TICKS_ANY);
    scale.low -= margin;
    scale.high += margin;
    if (first > 0 && last >= 50 * first && amounts[(count - 1) / 2] < last / 8) {
        TickStyle style = scale.style;
        scale = scale_log(first, last);
        scale.style = style;
        scale.low /= 1.2;
        scale.high *= 1.2;
    }
    if (count > MOST_OWN_TICKS) return scale;
    for (scale.tick_count = 0; scale.tick_count < count; scale.tick_count++)
        scale.ticks[scale.tick_count] = amounts[scale.tick_count];
    return scale;
}

static const Reading *line_readings(const Lines *lines, size_t panel, size_t series) {
    return &lines->readings[(panel * lines->view.series.count + series) * lines->view.along.count];
}

static Point place(const Lines *lines, Box box, size_t index, double value) {
    return (Point){scale_x(&lines->x, box, lines->amounts[index]), scale_y(&lines->y, box, value)};
}

/* From halfway to the point before `first`, to halfway to the one at `end`. */
static Box stretch(const Lines *lines, Box box, size_t first, size_t end) {
    Box covered = box;
    if (first > 0) covered.left = (place(lines, box, first - 1, 0).x + place(lines, box, first, 0).x) / 2;
    if (end < lines->view.along.count)
        covered.right = (place(lines, box, end - 1, 0).x + place(lines, box, end, 0).x) / 2;
    return covered;
}

static void draw_target(const Lines *lines, Box box, size_t panel, const TargetBand *band) {
    size_t count = lines->view.along.count;
    bool covered[MOST_POINTS + 1] = {0};
    for (size_t slot = 0; slot < count * lines->view.series.count; slot++)
        covered[slot % count] |=
            band_covers(band, lines->survey->sweep, line_readings(lines, panel, 0)[slot].cell);
    for (size_t first = 0, end = 0; first < count; first = ++end) {
        while (covered[end]) end++;
        if (end == first) continue;
        Box area = stretch(lines, box, first, end);
        if (!isnan(band->max)) area.top = scale_y(&lines->y, box, band->max);
        if (!isnan(band->min)) area.bottom = scale_y(&lines->y, box, band->min);
        figure_target(lines->figure, area, band_colour(band, &lines->view.series));
    }
}

static void draw_spread(const Lines *lines, Box box, const Reading *readings, Colour colour) {
    size_t count = lines->view.along.count;
    double opacity = lines->view.series.count > 1 ? 0.14 : 0.2;
    Point outline[2 * MOST_POINTS];
    for (size_t first = 0, end = 0; first < count; first = ++end) {
        while (end < count && !isnan(readings[end].low)) end++;
        size_t corners = 0;
        for (size_t i = first; i < end; i++) outline[corners++] = place(lines, box, i, readings[i].low);
        for (size_t i = end; i-- > first;) outline[corners++] = place(lines, box, i, readings[i].high);
        if (corners == 2)
            canvas_line(&lines->figure->canvas, outline, 2, (Pen){colour_mix(colour, COLOUR_PAPER, 0.7), 6});
        canvas_polygon(&lines->figure->canvas, outline, corners, colour, opacity);
    }
}

static bool is_crowded(const Lines *lines, Box box) {
    return (box.right - box.left) / (double)lines->view.along.count < LEAST_DOT_SPACING;
}

/* A line breaks where there is no value, and is dashed where its values leave trials out. */
static void draw_line(const Lines *lines, Box box, const Reading *readings, Colour colour) {
    size_t count = lines->view.along.count;
    Point points[MOST_POINTS];
    for (size_t i = 0; i < count; i++) points[i] = place(lines, box, i, readings[i].value);
    for (size_t first = 0, end = 1; first + 1 < count; first = end++) {
        ReadingState state =
            readings[first].state < readings[end].state ? readings[first].state : readings[end].state;
        if (state < READING_PARTIAL) continue;
        while (end + 1 < count && readings[end + 1].state == state) end++;
        canvas_line(&lines->figure->canvas, points + first, end - first + 1,
                    (Pen){colour, 2.2, state == READING_PARTIAL});
    }
    for (size_t i = 0; i < count; i++) {
        bool is_joined = (i > 0 && reading_has_value(&readings[i - 1])) ||
                         (i + 1 < count && reading_has_value(&readings[i + 1]));
        if (reading_has_value(&readings[i]) && !(is_joined && is_crowded(lines, box)))
            figure_symbol(lines->figure, points[i],
                          readings[i].state == READING_PARTIAL ? SYMBOL_HOLLOW : SYMBOL_DOT, colour);
    }
}

/* In a strip above the panel: a cross for each line that has no value at a point, side by side. */
static void draw_gaps(const Lines *lines, Box box, size_t panel) {
    const Pick *series = &lines->view.series;
    Box strip = {box.left, box.top - STRIP_HEIGHT, box.right, box.top - 8};
    double free_from = strip.left;
    canvas_box(&lines->figure->canvas, strip, COLOUR_WASH);
    for (size_t i = 0; i < lines->view.along.count; i++) {
        size_t missing[PALETTE_SERIES], count = 0;
        bool is_pending = false;
        for (size_t line = 0; line < series->count; line++) {
            ReadingState state = line_readings(lines, panel, line)[i].state;
            is_pending |= state == READING_PENDING;
            if (state == READING_MISSING) missing[count++] = line;
        }
        double width = CROSS_WIDTH * (double)count + PENDING_WIDTH * is_pending,
               y = (strip.top + strip.bottom) / 2;
        double x = fmin(fmax(place(lines, box, i, 0).x - width / 2, strip.left), strip.right - width);
        if (width == 0 || x < free_from) continue;
        free_from = x + width + 2;
        for (size_t each = 0; each < count; each++)
            figure_symbol(lines->figure, (Point){x + CROSS_WIDTH * ((double)each + 0.5), y}, SYMBOL_CROSS,
                          pick_colour(series, missing[each]));
        if (is_pending)
            figure_symbol(lines->figure, (Point){x + width - PENDING_WIDTH / 2.0, y}, SYMBOL_PENDING,
                          COLOUR_MUTED);
    }
}

static void draw_panel(const Lines *lines, Box box, size_t panel) {
    const Pick *series = &lines->view.series;
    const ChartOptions *options = lines->survey->options;
    Canvas *canvas = &lines->figure->canvas;
    frame_y_axis(lines->figure, box, &lines->y);
    frame_x_axis(lines->figure, box, &lines->x);
    if (lines->has_gaps) draw_gaps(lines, box, panel);
    if (lines->metric->is_contest) {
        double even = scale_y(&lines->y, box, 0.5);
        canvas_segment(canvas, (Point){box.left, even}, (Point){box.right, even}, (Pen){COLOUR_MUTED, 1});
    }
    for (size_t i = 0; i < options->band_count; i++)
        if (options->bands[i].column == lines->metric->column)
            draw_target(lines, box, panel, &options->bands[i]);
    for (size_t i = 0; i < series->count; i++)

        draw_spread(lines, box, line_readings(lines, panel, i), pick_colour(series, i));
    for (size_t i = 0; i < series->count; i++)
        draw_line(lines, box, line_readings(lines, panel, i), pick_colour(series, i));
}

/* Many wide bands would mix into mud, so of many lines only the lowest and the highest keep theirs. */
static void thin_spreads(Lines *lines) {
    const View *view = &lines->view;
    if (!lines->metric->is_mean_time || view->series.count <= MOST_SPREADS) return;
    double sums[PALETTE_SERIES] = {0};
    size_t lowest = 0, highest = 0;
    size_t line_count = view->panel.count * view->series.count, points = view->along.count;
    for (size_t line = 0; line < line_count; line++)
        for (size_t i = 0; i < points; i++)
            sums[line % view->series.count] += fmax(lines->readings[line * points + i].value, 0);
    for (size_t series = 0; series < view->series.count; series++) {
        if (sums[series] > sums[highest]) highest = series;
        if (sums[series] > 0 && (sums[series] < sums[lowest] || sums[lowest] == 0)) lowest = series;
    }
    for (size_t line = 0; line < line_count; line++) {
        if (line % view->series.count == lowest || line % view->series.count == highest) continue;
        for (size_t i = line * points; i < (line + 1) * points; i++)
            lines->readings[i].low = lines->readings[i].high = NAN;
    }
    if (sums[highest] > 0)
        figure_note(&lines->figure->left_out, "Only the lowest and the highest line have their bands drawn.");
}

static void note_cut_spreads(const Lines *lines) {
    bool is_cut = false;
    for (size_t slot = 0; slot < view_size(&lines->view); slot++)
        is_cut |= lines->readings[slot].high > lines->y.high;
    if (is_cut) figure_note(&lines->figure->left_out, "A band that reaches the top goes on past it.");
}

static void draw_legend(const Lines *lines) {
    Figure *figure = lines->figure;
    const Metric *metric = lines->metric;
    size_t count = view_size(&lines->view);
    Colour colour = lines->view.series.axis == NO_AXIS ? palette_series(0) : COLOUR_MUTED;
    pick_legend(figure, &lines->view.series);
    figure_legend_break(figure);
    if (metric->is_mean_time) figure_legend(figure, SYMBOL_LINE, colour, "mean");
    bool has_spread = false;
    for (size_t slot = 0; slot < count; slot++)
        has_spread |= lines->readings[slot].low < lines->readings[slot].high;
    if (has_spread) figure_legend(figure, SYMBOL_AREA, colour_mix(colour, COLOUR_PAPER, 0.8), metric->spread);
    if (readings_have(lines->readings, count, READING_PARTIAL))
        figure_legend(figure, SYMBOL_HOLLOW_DASHED, colour, "some outlast max_rounds");
    if (readings_have(lines->readings, count, READING_MISSING))
        figure_legend(figure, SYMBOL_CROSS, colour, metric->missing);
    if (readings_have(lines->readings, count, READING_PENDING))
        figure_legend(figure, SYMBOL_PENDING, COLOUR_MUTED, "pending");
    readings_legend_targets(figure, lines->survey, metric, lines->readings, count, &lines->view.series);
}

void chart_lines(Survey *survey, Figure *figure, const Metric *metric) {
    View view = {view_pick(survey, survey->order[0], MOST_POINTS), view_pick_series(survey, survey->order[1]),
                 view_pick(survey, survey->order[2], MOST_PANELS)};
    Lines lines = {survey, figure, metric, view, metric_read_view(survey, metric, &view)};
    lines.amounts = arena_alloc(survey->arena, view.along.count, sizeof *lines.amounts);
    for (size_t i = 0; i < view.along.count; i++)
        lines.amounts[i] = survey->sweep->axes[view.along.axis].numbers[view.along.values[i]];
    Panels panels = panels_for(view.panel.count);
    lines.x = along_scale(&lines, panels.columns == 1 ? 10 : 5);
    thin_spreads(&lines);
    lines.y = readings_scale(survey, metric, lines.readings, view_size(&view), panels.count == 1 ? 8 : 6,
                             HEADROOM_FOR_SPREADS);
    for (size_t slot = 0; slot < view_size(&view); slot++)
        lines.has_gaps |= !reading_has_value(&lines.readings[slot]);

    view_begin_figure(survey, &view, figure,
                      figure_printf(figure, "%s by %s", metric->title, view.along.path));
    draw_legend(&lines);
    panels.headings = view.panel.headings;
    panels.headroom = lines.has_gaps ? STRIP_HEIGHT : 0;
    panels.x_title = figure_printf(figure, "%s%s", view.along.path, lines.x.is_log ? " (log scale)" : "");
    panels.y_title = metric_axis_title(figure, metric, &lines.y);
    const Box *boxes = panels_place(figure, &panels);
    for (size_t panel = 0; panel < panels.count; panel++) draw_panel(&lines, boxes[panel], panel);
    readings_note(figure, metric, lines.readings, view_size(&view));
    note_cut_spreads(&lines);
}

/* What players would pick from a roster, and how far the other builds are from being worth it. */
#include "plot/kinds.h"
#include "store/equilibrium.h"

#include <math.h>

enum { MOST_ROWS = 20, FIGURE_ROOM = 56, DOUBT_ROOM = 160 };

/* Played or unplayed builds, as a block of bars. */
typedef struct {
    const Prospect *shown[MOST_ROWS];
    RowLabel labels[MOST_ROWS];
    size_t count;
} Block;

/* Where there are too many, the last one is still shown. */
static Block block_of(Figure *figure, const RoundRobin *duels, const Prospect *prospects, size_t count,
                      const char *heading, const char *kind) {
    Block block = {.count = count < MOST_ROWS ? count : MOST_ROWS};
    for (size_t row = 0; row < block.count; row++) {
        block.shown[row] = &prospects[row + 1 == block.count ? count - 1 : row];
        const char *name = figure_printf(figure, "%s", duels->names[block.shown[row]->build]);
        block.labels[row] = (RowLabel){row ? NULL : heading, name};
    }
    if (count > block.count)
        figure_note(&figure->left_out,
                    figure_printf(figure, "Leaves out %zu %s build%s, between the last two.",
                                  count - block.count, kind, plural(count - block.count)));
    return block;
}

static void draw_bar(Figure *figure, Box row, const Scale *scale, double value, Colour colour,
                     const char *text) {
    double inset = (row.bottom - row.top) / 9;
    canvas_box(&figure->canvas,
               (Box){row.left, row.top + inset, scale_x(scale, row, value), row.bottom - inset}, colour);
    canvas_text(&figure->canvas, (Point){PAGE_RIGHT, (row.top + row.bottom) / 2}, ALIGN_RIGHT, FONT_SMALL,
                COLOUR_INK, text);
}

static void draw_played(Figure *figure, Block *block) {
    double most = 0;
    for (size_t row = 0; row < block->count; row++) most = fmax(most, block->shown[row]->range.hi);
    Scale scale = scale_rounded(0, most, 5, TICKS_PERCENT);
    rows_place(figure, block->labels, block->count, FIGURE_ROOM, &scale, "Share of players");
    for (size_t row = 0; row < block->count; row++) {
        const Prospect *prospect = block->shown[row];
        Box box = block->labels[row].box;
        double y = (box.top + box.bottom) / 2;
        draw_bar(figure, box, &scale, prospect->share, palette_amount(0.45),
                 figure_printf(figure, "%s", lettering_percent(prospect->share).text));
        canvas_box(&figure->canvas,
                   (Box){scale_x(&scale, box, prospect->range.lo), y - 1,
                         scale_x(&scale, box, prospect->range.hi), y + 1},
                   COLOUR_INK);
    }
}

static const char *caveat_of(const Prospect *prospect) {
    return prospect_is_hopeless(prospect) ? ""
           : prospect_is_level(prospect)  ? "level with the mix: "
                                          : "too close to call: ";
}

static void draw_unplayed(Figure *figure, Block *block) {
    double most = 100 * block->shown[block->count - 1]->shortfall;
    Scale scale = scale_rounded(0, fmax(most, 1), 5, TICKS_ANY);
    bool has_doubt = false;
    for (size_t row = 0; row < block->count; row++) has_doubt |= !prospect_is_hopeless(block->shown[row]);
    rows_place(figure, block->labels, block->count, has_doubt ? DOUBT_ROOM : FIGURE_ROOM, &scale,
               "Points short of a 50% win rate against what is played");
    for (size_t row = 0; row < block->count; row++) {
        const Prospect *prospect = block->shown[row];
        double points = 100 * prospect->shortfall;
        draw_bar(figure, block->labels[row].box, &scale, points, COLOUR_RULE,
                 figure_printf(figure, "%s%s", caveat_of(prospect), lettering_figure(points).text));
    }
}

static void draw_prospects(Survey *survey, Figure *figure, const RoundRobin *duels,
                           const Prospect *prospects) {
    size_t played = 0;
    while (played < duels->count && prospects[played].share > 0) played++;
    View view = view_of_one_cell(survey);
    view.along = view_pick(survey, survey->attackers, SIZE_MAX);
    view.series = view_pick(survey, survey->defenders, SIZE_MAX);
    view_begin_figure(survey, &view, figure, "What players will pick");
    Block block = block_of(figure, duels, prospects, played, "Would be played", "played");
    draw_played(figure, &block);
    bool is_sure = true, has_noise = false;
    for (size_t i = 0; i < duels->count; i++) {
        is_sure &= i < played || prospect_is_hopeless(&prospects[i]);
        has_noise |= i < played && prospects[i].range.hi > prospects[i].range.lo;
    }
    block = block_of(figure, duels, prospects + played, duels->count - played,
                     is_sure ? "Would never be played" : "Not in the mix", "unplayed");
    if (block.count) draw_unplayed(figure, &block);
    if (equilibrium_doubt(prospects, duels->count))
        figure_note(&figure->warning, "Warning: noise leaves this mix uncertain. More trials may settle it.");
    figure_note(&figure->key,
                "No build beats this mix. Each pair is averaged over both seats, and a draw is half a win.");
    if (has_noise) figure_note(&figure->key, "Lines show how far noise could move a share.");
}

static uint64_t held_setting(const Survey *survey, const RoundRobin *duels) {
    uint64_t setting = 0;
    for (size_t axis = 0; axis < survey->sweep->axis_count; axis++)
        if (axis != duels->attackers && axis != duels->defenders)
            setting = setting * survey->sweep->axes[axis].count + survey->held[axis];
    return setting;
}

void chart_equilibrium(Survey *survey, Figure *figure) {
    if (survey->pending || survey->attackers == NO_AXIS || round_robin_obstacle(survey->header)) return;
    RoundRobin duels = {0};
    bool ok = round_robin_read(survey->results, &duels, survey->error);
    Prospect *prospects = arena_alloc(survey->arena, duels.count, sizeof *prospects);
    ok = ok && equilibrium_solve(&duels, held_setting(survey, &duels), prospects, survey->error);
    if (ok) draw_prospects(survey, figure, &duels, prospects);
    survey->failed |= !ok;
    round_robin_free(&duels);
}

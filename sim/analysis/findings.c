#include "analysis/finder.h"

static void examine_axes(Finder *finder) {
    const Grid *grid = finder->grid;
    unsigned numbers = 0, options = 0;
    for (size_t axis = 0; axis < grid->sweep.axis_count; axis++) {
        if (!grid_axis_matters(grid, axis)) continue;
        if (grid->sweep.axes[axis].is_ruling)
            find_ruling(finder, axis);
        else if (!find_idle_axis(finder, axis))
            *(grid->sweep.axes[axis].numbers ? &numbers : &options) |= 1u << axis;
    }
    find_step_worths(finder, numbers);
    unsigned settled = find_counters(finder, options);
    for (size_t axis = 0; axis < grid->sweep.axis_count; axis++) {
        if (numbers >> axis & 1) {
            find_breakpoints(finder, axis);
            find_flat_stretches(finder, axis);
        } else if ((options & ~settled) >> axis & 1) {
            find_best_options(finder, axis);
            find_twin_options(finder, axis);
        }
    }
}

static void write_note(const Grid *grid, uint64_t pending, Findings *findings) {
    const Sweep *whole = &grid->header->sweep;
    Text note = {0};
    if (grid->sweep.cell_count < whole->cell_count) {
        text_printf(&note,
                    "The comparisons use %s of the %s cells:", number_grouped(grid->sweep.cell_count).text,
                    number_grouped(whole->cell_count).text);
        size_t thinned = 0, listed = 0;
        for (size_t axis = 0; axis < whole->axis_count; axis++) thinned += grid->kept_every[axis] > 1;
        for (size_t axis = 0; axis < whole->axis_count; axis++) {
            if (grid->kept_every[axis] == 1) continue;
            text_printf(&note, "%s", listed ? phrase_joint(listed, thinned, " and ") : " ");
            text_printf(&note, "1 %sin %zu of %s", listed++ ? "" : "value ", grid->kept_every[axis],
                        whole->axes[axis].path);
        }
        text_add(&note, pending ? ". " : ".");
    }
    if (pending)
        text_printf(&note, "%s unfinished cell%s left out.", number_grouped(pending).text,
                    pending == 1 ? " is" : "s are");
    if (note.length) findings->note = arena_text(&findings->arena, note.data, note.length);
    text_free(&note);
}

bool findings_make(Results *results, Findings *findings, Error *error) {
    Grid grid = {0};
    Finder finder = {&grid, findings};
    uint64_t pending = 0;
    bool ok = grid_read(results, &grid, error);
    if (ok) examine_axes(&finder);
    if (grid.sweep.cell_count > 1) results_forget_blocks(results);
    ok = ok && find_endings(&finder, results, &pending, error);
    if (ok) write_note(&grid, pending, findings);
    text_free(&finder.sentence);
    arena_free(&finder.scratch);
    grid_free(&grid);
    return ok;
}

void findings_free(Findings *findings) {
    arena_free(&findings->arena);
    *findings = (Findings){0};
}

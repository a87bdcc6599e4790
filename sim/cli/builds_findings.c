#include "cli/builds_findings.h"

#include "analysis/metric_estimate.h"
#include "analysis/phrases.h"
#include "plot/study_figures.h"

#include <math.h>

enum { MOST_LINES = 8 };

typedef struct {
    StudyJob *job;
    const Study *study;
    const Ranking *ranking;
    const BuildQuestion *question;
    PlainTable remarks;
    Text line;
} Writer;

static void say(Writer *writer, RemarkKind kind) {
    if (writer->line.length) study_add_remark(&writer->remarks, kind, &writer->line, writer->job->arena);
}

static void add_summary(Writer *writer) {
    const Ranking *ranking = writer->ranking;
    const Study *study = writer->study;
    text_printf(&writer->line, "The best of %s %s%s, by the %s %s", number_grouped(ranking->count).text,
                ranking->is_searched ? "finalist" : "legal build", plural(ranking->count),
                study->minimizes ? "lowest" : "highest", study->metric);
    if (study->cells > 1)
        text_printf(&writer->line, ", as a mean over %s cells", number_grouped(study->cells).text);
    say(writer, REMARK_SUMMARY);
}

static void add_near_tie(Writer *writer) {
    const Ranking *ranking = writer->ranking;
    if (ranking->is_clear) return;
    const Measure *first = &ranking->standings[0].measure, *second = &ranking->standings[1].measure;
    if (first->is_exact && second->is_exact)
        text_add(&writer->line, "The first two are level.");
    else if (first->value == second->value && measure_gap_variance(first, second) == 0)
        text_add(&writer->line,
                 "The first two are too close to call: the trials showed no difference at all.");
    else
        text_add(&writer->line, "The first two are too close to call. More --trials may settle it.");
    say(writer, REMARK_FINDING);
}

static bool is_in_every_good_build(const Ranking *ranking, size_t choice) {
    const Choice *own = &ranking->catalogue.question->choices[choice];
    if (own->feat) return ranking_good_holders(ranking, choice) == ranking->good_count;
    for (size_t i = 1; i < ranking->good_count; i++)
        if (ranking->standings[i].build->candidates[choice] !=
            ranking->standings[0].build->candidates[choice])
            return false;
    return own->axis.count > 1;
}

static bool is_in_no_good_build(const Ranking *ranking, size_t choice) {
    return ranking->catalogue.question->choices[choice].feat && ranking_good_holders(ranking, choice) == 0;
}

static bool is_unweighed(const Ranking *ranking, size_t choice) {
    const Choice *own = &ranking->catalogue.question->choices[choice];
    for (size_t i = 0; i < ranking->feat_count; i++)
        if (ranking->feats[i].choice == choice) return false;
    return own->feat && own->axis.count > 1;
}

/* A sentence that lists the choices which pass, if any does. One that is no feat is given as the best has it.
 */
static void list_choices(Writer *writer, bool (*passes)(const Ranking *, size_t), const char *lead,
                         const char *joint) {
    const BuildQuestion *question = writer->question;
    size_t count = 0, written = 0;
    for (size_t i = 0; i < question->choice_count; i++) count += passes(writer->ranking, i);
    for (size_t i = 0; i < question->choice_count; i++) {
        if (!passes(writer->ranking, i)) continue;
        text_printf(&writer->line, "%s%s", written ? phrase_joint(written, count, joint) : lead,
                    choice_name(question, i));
        written++;
        if (question->choices[i].feat) continue;
        text_add_char(&writer->line, ' ');
        axis_describe_value(&question->choices[i].axis, writer->ranking->standings[0].build->candidates[i],
                            &writer->line);
    }
    if (count) text_add_char(&writer->line, '.');
}

static void add_good_builds(Writer *writer) {
    const Ranking *ranking = writer->ranking;
    const char *what = ranking->is_searched ? "finalist" : "build";
    bool is_alone = ranking->good_count == 1;
    text_printf(&writer->line, "%s %s%s within %s of the best, itself included.",
                number_grouped(ranking->good_count).text, what, is_alone ? " lies" : "s lie",
                study_margin(writer->study));
    if (ranking->surely_good < ranking->maybe_good)
        text_printf(&writer->line, " Allowing for noise, it is from %s to %s.",
                    number_grouped(ranking->surely_good).text, number_grouped(ranking->maybe_good).text);
    list_choices(writer, is_in_every_good_build, is_alone ? " That build has " : " Every such build has ",
                 " and ");
    list_choices(writer, is_in_no_good_build, is_alone ? " It has no " : " None has ", " or ");
    say(writer, REMARK_FINDING);
}

static bool is_idle_trap(const Ranking *ranking, size_t choice) {
    for (const FeatWorth *feat = ranking->feats; feat < ranking->feats + ranking->feat_count; feat++)
        if (feat->choice == choice) return feat->is_idle && feat->verdict == FEAT_TRAP;
    return false;
}

static void add_verdict(Writer *writer, const FeatWorth *feat) {
    bool is_trap = feat->verdict == FEAT_TRAP;
    const char *relation = is_trap ? "under a quarter of" : "over twice";
    if (feat->worth.value < 0 || feat->of_others <= 0) relation = "against";
    text_printf(&writer->line, "%s is %s: a point in it is worth %s, %s the other feats' median of %s.",
                choice_name(writer->question, feat->choice), is_trap ? "a trap" : "too strong",
                study_change(writer->study, feat->worth.value).text, relation,
                study_change(writer->study, feat->of_others).text);
    say(writer, REMARK_FINDING);
}

static void add_verdicts(Writer *writer) {
    const Ranking *ranking = writer->ranking;
    size_t idle = 0;
    for (const FeatWorth *feat = ranking->feats; feat < ranking->feats + ranking->feat_count; feat++) {
        idle += feat->verdict == FEAT_TRAP && feat->is_idle;
        if (feat->verdict != FEAT_FAIR && !feat->is_idle) add_verdict(writer, feat);
    }
    if (idle == 0) return;
    list_choices(writer, is_idle_trap, "", " and ");
    writer->line.data[writer->line.length - 1] = ' ';
    text_printf(&writer->line,
                "%s in this fight: no rank made any difference to the builds that were given it.",
                idle == 1 ? "is a trap" : "are traps");
    say(writer, REMARK_FINDING);
}

static void add_pairs(Writer *writer) {
    const Ranking *ranking = writer->ranking;
    for (size_t i = 0; i < ranking->synergy_count && i < MOST_LINES; i++) {
        const Synergy *pair = &ranking->synergies[i];
        text_printf(
            &writer->line,
            "%s and %s are worth more together: at their highest ranks, %s beyond the sum of each alone.",
            choice_name(writer->question, pair->choices[0]), choice_name(writer->question, pair->choices[1]),
            study_change(writer->study, pair->extra.value).text);
        say(writer, REMARK_FINDING);
    }
    if (ranking->synergy_count > MOST_LINES)
        text_printf(&writer->line, "The table `pairs` lists %zu more.", ranking->synergy_count - MOST_LINES);
    else if (ranking->feat_count > MOST_PAIRED_FEATS)
        text_printf(&writer->line, "Pairs were not weighed, since there are more than %d feats.",
                    MOST_PAIRED_FEATS);
    else if (ranking->feat_count > 1 && ranking->synergy_count == 0)
        text_add(&writer->line, "No two feats were found to be clearly worth more together than apart.");
    say(writer, REMARK_FINDING);
}

static void add_upsets(Writer *writer) {
    const Ranking *ranking = writer->ranking;
    for (size_t i = 0; i < ranking->upset_count && i < MOST_LINES; i++) {
        const Upset *upset = &ranking->upsets[i];
        text_add(&writer->line, "The best build changes at ");
        sweep_write_cell(&writer->job->scenario->sweep, upset->cell, &writer->line);
        text_printf(&writer->line, ": there it is %s, with %s against %s.",
                    builds_name(writer->job, upset->build), study_figure(writer->study, upset->value).text,
                    study_figure(writer->study, upset->value_of_best).text);
        say(writer, REMARK_FINDING);
    }
    if (ranking->upset_count > MOST_LINES)
        text_printf(&writer->line, "It changes in %zu more of the cells, which the table `cells` lists.",
                    ranking->upset_count - MOST_LINES);
    else if (ranking->upset_count == 0 && writer->study->cells > 1 && ranking->count > 1)
        text_printf(&writer->line, "In no cell of the sweep did another %s clearly beat the best.",
                    ranking->is_searched ? "finalist" : "build");
    say(writer, REMARK_FINDING);
}

static void add_effort(Writer *writer) {
    const Ranking *ranking = writer->ranking;
    uint64_t played = writer->job->meter.trials_played;
    if (played)
        text_printf(&writer->line,
                    "Trials: %s to find the best, %s fresh ones for its table, and %s for the rest.",
                    number_grouped(ranking->racing_trials).text, number_grouped(ranking->shown_trials).text,
                    number_grouped(played - ranking->racing_trials - ranking->shown_trials).text);
    else
        text_add(&writer->line, "Every fight was solved exactly.");
    say(writer, REMARK_NOTE);
    if (!ranking->is_searched) return;
    bool has_solved = played < writer->job->meter.trials_ordered;
    text_printf(
        &writer->line,
        "There are too many builds to list, so this was a search, and it may have missed a better one. It "
        "tried %s builds%s %s trials, of a budget of %s.%s",
        number_grouped(ranking->effort.tried).text, has_solved ? ", which count as" : " in",
        number_grouped(ranking->effort.spent).text, number_grouped(ranking->effort.budget).text,
        ranking->effort.is_out_of_budget ? " The budget stopped it; raise --budget to look further." : "");
    say(writer, REMARK_WARNING);
}

static void add_unended(Writer *writer) {
    double unended = 0;
    for (size_t i = 0; i < writer->ranking->count; i++)
        unended = fmax(unended, writer->ranking->standings[i].measure.unended);
    if (outlasting_is_allowed(unended)) return;
    text_printf(&writer->line, "Up to %s of a build's fights outlast max_rounds.",
                phrase_percent(unended).text);
    if (goal_is_time(writer->job->meter.goal))
        text_add(&writer->line, " They count as lasting just that long.");
    say(writer, goal_is_time(writer->job->meter.goal) ? REMARK_WARNING : REMARK_NOTE);
}

PlainTable builds_findings(StudyJob *job, const Ranking *ranking) {
    Writer writer = {.job = job,
                     .study = &job->study,
                     .ranking = ranking,
                     .question = job->scenario->builds,
                     .remarks = study_create_remarks(job->arena)};
    add_summary(&writer);
    add_near_tie(&writer);
    add_good_builds(&writer);
    add_verdicts(&writer);
    add_pairs(&writer);
    add_upsets(&writer);
    list_choices(&writer, is_unweighed, "Too few builds may change their rank to give a worth for ", " or ");
    say(&writer, REMARK_NOTE);
    add_effort(&writer);
    add_unended(&writer);
    text_free(&writer.line);
    return writer.remarks;
}

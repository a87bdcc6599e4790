/* A study's figures as people read them, the same in the terminal, the charts and the report. */
#pragma once

#include "store/study.h"

NumberText study_figure(const Study *study, double value);  /* `88.7%` or `8.51` */
NumberText study_change(const Study *study, double change); /* `+1.20`, in points of a chance */
double study_scale(const Study *study);                     /* from a difference to that unit */
const char *study_unit(const Study *study, Arena *arena);   /* of a difference */
const char *study_margin(const Study *study);               /* within which a build is good */

const char *study_feat_name(const Study *study, const char *path);
const char *study_feat_label(const Study *study, size_t row, Arena *arena); /* with its verdict */

/* Of a row of the table `weights`, as a percentage where the number is one. */
const char *study_weight_value(const Study *study, size_t row, Arena *arena);
const char *study_weight_step(const Study *study, size_t row, Arena *arena);
size_t study_count_moving(const Study *study);    /* the first rows, whose steps change the fight */
const char *study_step_words(const Study *study); /* a shard knows only of its own steps */

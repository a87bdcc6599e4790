/* What the commands make of a study, whether it is fresh or from its file. Those that give an exit status
 * print their own errors. */
#pragma once

#include "cli/command.h"
#include "store/study.h"

void study_print(const Study *study, const char *path); /* its summary, on standard output */
void study_print_warnings(const Study *study);          /* on standard error, where there is no summary */
void study_note_shard(const Study *study);              /* likewise, if it is one of several */

int study_draw_and_report(const Study *study, const char *path, bool is_quiet);

/* `plot`, `report` and `merge`, where the first operand is a study. */
int study_plot(const Arguments *arguments, const char *folder);
int study_report(const Arguments *arguments, const char *output);
int study_merge_command(const Arguments *arguments, const char *output);

/* A ranking of builds as a study: its tables, and its findings in words. */
#pragma once

#include "builds/builds.h"
#include "cli/study_job.h"

void builds_add_tables(StudyJob *job, const Ranking *ranking);
PlainTable builds_findings(StudyJob *job, const Ranking *ranking);

const char *builds_name(const StudyJob *job, const Loadout *build);

/* Targets and findings in the terminal. */
#pragma once

#include "analysis/findings.h"
#include "analysis/targets.h"

#include <stdio.h>

/* Each prints nothing where there is nothing to say. */
void verdict_print_targets(const Targets *targets, const Judgement *judgements, FILE *out);
void verdict_print_findings(const Findings *findings, const ResultsHeader *header, bool has_report,
                            FILE *out);

/* `lead`, then users' `text` made harmless and broken into lines that begin under its first word. */
void verdict_add_wrapped(Text *out, const char *lead, const char *text);

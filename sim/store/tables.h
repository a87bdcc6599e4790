/* A results file's tables as text, streamed. */
#pragma once

#include "store/results.h"
#include "store/table_format.h"

typedef enum {
    TABLE_SUMMARY,
    TABLE_KILL_ROUND,
    TABLE_HIT_DAMAGE,
    TABLE_OVERKILL,
    TABLE_LEDGER,
    TABLE_CONDITION,
    TABLE_MEMBERS,
    TABLE_LOSSES,
    TABLE_EQUILIBRIUM,
    TABLE_ABILITIES,
    TABLE_STATUSES,
    TABLE_COUNTERS,
    TABLE_WAVES,
    TABLE_HEALTH_BY_ROUND,
    TABLE_COUNTERS_BY_ROUND,
    TABLE_COUNT
} Table;
#define TABLE_CHOICES                                                                                        \
    "summary|kill_round|hit_damage|overkill|ledger|condition|members|losses|equilibrium|"                    \
    "abilities|statuses|counters|waves|health_by_round|counters_by_round"

bool table_is_kept(const ResultsHeader *header, Table table);

/* Takes the text piece by piece. False stops the export. */
typedef bool TableSink(void *context, const Text *piece, Error *error);

/* A pending cell has a row in the summary alone. `*pending` is how many there were. */
bool table_export(Results *results, Table table, TableFormat format, TableSink *sink, void *context,
                  uint64_t *pending, Error *error);

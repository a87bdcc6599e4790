/* How page/engine.js calls in. It fills the request, calls an exported function with a few numbers, and reads
 * the reply. After false, the reply is the error's message. */
#pragma once

#include "base/error.h"
#include "base/text.h"

#define EXPORTED __attribute__((visibility("default")))

extern Text bridge_request, bridge_reply;

bool bridge_fail(const Error *error);       /* gives false */
void bridge_reply_string(const char *text); /* as JSON */

/* Clears the reply, and gives room for a request of that many bytes. */
EXPORTED char *bridge_begin(size_t length);
EXPORTED const char *bridge_reply_bytes(void);
EXPORTED size_t bridge_reply_length(void);
EXPORTED bool bridge_ran_out_of_memory(void); /* why the last call trapped */

/* files.c. A request of several strings has a NUL after each. */
EXPORTED bool files_replace(void);       /* a name, its text, a name, its text... */
EXPORTED bool file_decode(void);         /* a name, then bytes in any encoding; gives UTF-8 */
EXPORTED bool file_holds_rules(void);    /* a name; gives JSON */
EXPORTED bool file_start_scenario(void); /* a table's name; gives a scenario that reads it */

/* session.c: the leading worker, which owns the tallies. */
EXPORTED bool session_load(void);                     /* a scenario's name; gives its outline as JSON */
EXPORTED bool session_plan(int players);              /* checks every cell; gives JSON */
EXPORTED bool session_recipe(void);                   /* gives what player_join takes */
EXPORTED bool session_play_briefly(int milliseconds); /* for a first answer before any player has joined */
EXPORTED bool session_deal(int milliseconds);         /* gives a tile, or nothing while all work is out */
EXPORTED bool session_accept(void);                   /* what player_play gave; gives the share done */

/* player.c: the other workers. */
EXPORTED bool player_join(void);
EXPORTED bool player_play(void);

/* answers.c, export.c and watch.c, from the session's tallies so far. */
EXPORTED bool answers_show(void);               /* gives JSON: the report's verdict and data */
EXPORTED bool answers_table(void);              /* a table's name; gives CSV */
EXPORTED bool answers_pending(void);            /* gives how many cells are unfinished */
EXPORTED bool watch_trial(int cell, int trial); /* gives JSON */

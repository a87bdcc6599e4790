/* People's text inside C source, where it must stay text. */
#pragma once

#include "base/text.h"

/* A string literal with its quotes, all in ASCII, that holds exactly these bytes. */
void c_text_literal(const char *text, Text *out);

/* For the inside of a block comment, on one line. It cannot end the comment, open one or splice a line. */
void c_text_comment(const char *text, Text *out);

/* Appends `_` and the text's ASCII letters and digits, with one `_` for each run of anything else. */
void c_text_name_part(const char *text, Text *out);

/* False, with a bad-input error, unless both C and C++ let a program define this name beside killtime.h. */
bool c_text_check_name(const char *name, Error *error);

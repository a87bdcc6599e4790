#include "model/warn/warn.h"

#include <stdarg.h>
#include <stdio.h>

void warn_at(Text *out, Place place, const char *format, ...) {
    Error warning = {0};
    char words[sizeof warning.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    place_report(&warning, place, "warning: %s", words);
    text_printf(out, "%s\n", warning.message);
}

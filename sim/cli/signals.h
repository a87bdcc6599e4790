/* Ctrl-C, SIGTERM and a closed terminal, as a request to stop cleanly. */
#pragma once

#include <stdatomic.h>

/* 0, or the signal that came. */
atomic_int *signals_stop_flag(void);

/* Between these two, a signal only sets the flag. Another, a second or more later, ends the process. */
void signals_catch(void);
void signals_release(void);

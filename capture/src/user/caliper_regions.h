/* Caliper nests its regions by attribute, and most of its end calls name only that. Each thread has one stack here. */
#pragma once
#include <stdbool.h>

/* `attribute` is compared by address: an interned name, or the object that owns the region. */
void rl_caliper_begin(const void *attribute, const char *name);

/* Ends the attribute's innermost region; false if it has none. */
bool rl_caliper_end(const void *attribute);

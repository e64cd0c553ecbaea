#include "user/caliper_regions.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "log/names.h"
#include "user/events.h"

struct region {
  const void *attribute;
  const char *name;
};

static RL_THREAD_LOCAL struct region *regions;
static RL_THREAD_LOCAL unsigned count, capacity;
static pthread_key_t exit_key;
static pthread_once_t exit_key_once = PTHREAD_ONCE_INIT;

static void on_thread_exit(void *memory) {
  regions = NULL;
  count = capacity = 0;
  free(memory);
}

static void create_exit_key(void) { pthread_key_create(&exit_key, on_thread_exit); }

static bool grow(void) {
  struct region *grown = realloc(regions, (2 * capacity + 16) * sizeof *regions);
  if (!grown) return false;
  regions = grown;
  capacity = 2 * capacity + 16;
  pthread_once(&exit_key_once, create_exit_key);
  pthread_setspecific(exit_key, regions);
  return true;
}

void rl_caliper_begin(const void *attribute, const char *name) {
  if (!name || (count == capacity && !grow())) return;
  regions[count++] = (struct region){attribute, rl_intern(name)->text};
  rankline_shim_begin(name);
}

static struct region *innermost(const void *attribute) {
  for (unsigned i = count; i-- > 0;)
    if (regions[i].attribute == attribute) return &regions[i];
  return NULL;
}

bool rl_caliper_end(const void *attribute) {
  struct region *region = innermost(attribute);
  if (!region) return false;
  rankline_shim_end(region->name);
  memmove(region, region + 1, (size_t)(regions + --count - region) * sizeof *region);
  return true;
}

/* Reads the library's own records back, by the fields that log/format.h lists. */
#pragma once
#include "log/base.h"
#include "log/format.h"

#define RL_MAX_FIELDS 8

/* What a thread's next time and request count from. */
struct rl_position {
  uint64_t time_ns, request;
};

struct rl_record {
  enum rl_tag tag;
  /* Times and requests are whole; signed numbers stay in zigzag form; a text or a list gives its length. */
  uint64_t fields[RL_MAX_FIELDS];
};

struct rl_layout {
  const char *fields;
  enum rl_lifetime lifetime;
};

extern const struct rl_layout RL_LAYOUTS[256];

/* These give the start of the next record; NULL, with `position` unchanged, if no whole record lies before `end`. */
const uint8_t *rl_read_fields(uint8_t tag, const uint8_t *at, const uint8_t *end, struct rl_position *position,
                              struct rl_record *record);

static inline const uint8_t *rl_read_record(const uint8_t *at, const uint8_t *end, struct rl_position *position,
                                            struct rl_record *record) {
  return at < end ? rl_read_fields(*at, at + 1, end, position, record) : NULL;
}

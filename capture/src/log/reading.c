#include "log/reading.h"

#include <string.h>

#define LAYOUT_OF(name, tag, fields, lifetime) [tag] = {fields, lifetime},
const struct rl_layout RL_LAYOUTS[256] = {RL_RECORDS(LAYOUT_OF)};

static inline const uint8_t *read_number(const uint8_t *at, const uint8_t *end, uint64_t *number) {
  uint64_t value = 0;
  for (int shift = 0; at < end && shift < 64; shift += 7) {
    value |= (uint64_t)(*at & 0x7f) << shift;
    if (*at++ < 0x80) return *number = value, at;
  }
  return NULL;
}

const uint8_t *rl_read_fields(uint8_t tag, const uint8_t *at, const uint8_t *end, struct rl_position *position,
                              struct rl_record *record) {
  if (at > end || !RL_LAYOUTS[tag].fields) return NULL;
  record->tag = tag;
  struct rl_position after = *position;
  size_t count = 0;
  for (const char *field = RL_LAYOUTS[record->tag].fields; *field; field++) {
    uint64_t value = 0, item;
    if (*field == 'w') {
      if (end - at < 4) return NULL;
      memcpy(&value, at, 4);
      at += 4;
    } else if (!(at = read_number(at, end, &value))) {
      return NULL;
    } else if (*field == 't') {
      value = after.time_ns += value;
    } else if (*field == 'r') {
      value = after.request += (value >> 1) ^ -(value & 1);
    } else if (*field == 'x') {
      if (value > (uint64_t)(end - at)) return NULL;
      at += value;
    } else if (*field == 'l') {
      for (uint64_t i = 0; i < value; i++)
        if (!(at = read_number(at, end, &item))) return NULL;
    }
    if (count < RL_MAX_FIELDS) record->fields[count++] = value;
  }
  *position = record->tag == RL_POSITION ? (struct rl_position){record->fields[0], record->fields[1]} : after;
  return at;
}

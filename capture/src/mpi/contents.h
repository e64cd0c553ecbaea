/* What an operation carries: the types and sizes that it sends and receives, and its reduction. These repeat, so each
   combination is a name, "send type;bytes;receive type;bytes;operation", whose number the operation's record holds. */
#pragma once
#include "log/log.h"
#include "mpi/signatures.h"

/* A size that the record gives already, or that differs from peer to peer. */
#define RL_UNSTATED UINT64_MAX

struct rl_data {
  const struct rl_signature *signature;
  uint64_t bytes;
};

#define RL_NO_DATA ((struct rl_data){NULL, 0})

struct rl_contents {
  const struct rl_name *name; /* NULL for none */
  /* Set when the name lacks the sizes, as the program uses too many different ones. */
  bool has_own_sizes;
  uint64_t sent_bytes, received_bytes;
};

/* `operator_name` is NULL, or a text that never moves. */
struct rl_contents rl_contents(struct rl_data sent, struct rl_data received, const char *operator_name);

/* Writes what must come before the operation's record, and gives the number for it. */
static inline uint32_t rl_put_contents(struct rl_log *log, const struct rl_contents *contents) {
  if (!contents->name) return 0;
  uint32_t id = rl_name_id(log, contents->name);
  if (contents->has_own_sizes) {
    rl_put_record(log, RL_SIZES, contents->sent_bytes + 1);
    rl_put(log, contents->received_bytes + 1);
  }
  return id;
}

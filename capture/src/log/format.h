/* The trace file's layout. docs/trace-format.md describes it, and src/formats/rankline/format.ts mirrors it. */
#pragma once
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || __SIZEOF_POINTER__ != 8
#error "Rankline's capture library needs a 64-bit little-endian machine"
#endif

#define RL_MAGIC "RANKLINE"
#define RL_VERSION 1
#define RL_CHUNK_MAGIC 0x4b4e4843u

struct rl_header {
  char magic[8];
  uint32_t version;
  uint32_t first_chunk_offset;
  int32_t rank, world_size; /* -1 until MPI has told */
  int32_t launcher_rank, launcher_size;
  uint32_t pid;
  uint32_t stop_errno; /* why recording stopped early, or 0 */
  int64_t origin_epoch_ns;
  uint64_t last_alive_ns;
  uint64_t dropped_events;
  uint32_t has_exited;
  uint32_t job; /* see struct rl_launcher */
  char host[72];
  char program[112];
};

struct rl_chunk_header {
  uint32_t magic, bytes, thread, sequence;
};

/* A zero tag means that nothing more has been written. */
enum rl_tag {
  RL_NEXT_CHUNK = 1,
  RL_NAME = 2,
  RL_INFO = 3,
  RL_ENTER_MPI = 4,
  RL_ENTER_IO = 5,
  RL_LEAVE = 6,
  RL_LEAVE_FOLDED = 7,
  RL_FAILED = 8,
  RL_TEXT = 9,
  RL_SEND = 10,
  RL_RECEIVE = 11,
  RL_PROBE = 12,
  RL_COLLECTIVE = 13,
  RL_TARGET = 14,
  RL_PREPARED = 15,
  RL_STATUS = 16,
  RL_REQUEST = 17,
  RL_AWAIT = 18,
  RL_COMPLETED = 19,
  RL_RECEIVED = 20,
  RL_CANCELLED = 21,
  RL_RELEASED = 22,
  RL_MEMBERS = 23,
  RL_COMMUNICATOR = 24,
  RL_FILE = 25,
  RL_BYTES = 26,
  RL_BEGIN = 27,
  RL_END = 28,
  RL_EVENT = 29,
  RL_EVENT_NAME = 30,
  RL_VALUE_NAME = 31,
  RL_STEP = 32,
  RL_TOOL_EVENT = 33,
  RL_COUNTER = 34,
  RL_DROPPED = 35,
  RL_NUMBER = 36,
  RL_COMMUNICATOR_NAME = 37,
};

/* Peers, tags and roots are stored the same way for every MPI. */
enum { RL_ANY = -1, RL_PROC_NULL = -2, RL_IS_ROOT = -3, RL_NO_ROOT = -4 };
enum rl_send_mode { RL_STANDARD, RL_SYNCHRONOUS, RL_BUFFERED, RL_READY };
enum rl_direction { RL_NO_TRANSFER, RL_READS, RL_WRITES };

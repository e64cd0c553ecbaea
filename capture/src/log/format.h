/* The trace file's layout. docs/trace-format.md describes it, and src/formats/rankline/format.ts mirrors it. */
#pragma once
#include <stdint.h>

#include "mpi/records.h"
#include "stacks/records.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || __SIZEOF_POINTER__ != 8
#error "Rankline's capture library needs a 64-bit little-endian machine"
#endif

#define RL_MAGIC "RANKLINE"
#define RL_VERSION 2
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
  uint64_t record_id; /* see struct rl_launcher */
  uint32_t summary;   /* the number of the summary that stands for the dropped chunks; 0 while none is dropped */
  uint32_t gap_cause;
};

enum rl_gap_cause { RL_REACHED_MAX_SIZE = 1, RL_REACHED_ULIMIT, RL_DISK_WAS_SHORT };

struct rl_chunk_header {
  uint32_t magic, bytes, thread, sequence;
};

/* In place of a thread's number. */
#define RL_FREE_CHUNK 0xffffffffu
#define RL_SUMMARY_CHUNK 0xfffffffeu

/* Follows the header of each chunk of a summary. */
struct rl_summary_part {
  uint32_t offset, total_bytes;
};

/* Starts one thread's records in a summary. They stand for its chunks from `head_chunks` up to `next_chunk`. */
struct rl_gap_header {
  uint32_t bytes, thread, head_chunks, next_chunk;
};

/* When the middle of a file is dropped, its lasting records are kept. They must hold no time and no request. */
enum rl_lifetime { RL_PASSING, RL_LASTING };

/* Each record's name, tag, fields and lifetime. A zero tag means that nothing more has been written. Fields:
   n  a number, signed or not     t  a time     r  a request     w  four bytes
   x  a text, or any bytes, after their count   l  a count, and then that many numbers */
#define RL_LOG_RECORDS(X)                            \
  X(RL_NEXT_CHUNK, 1, "", RL_PASSING)                \
  X(RL_NAME, 2, "nx", RL_LASTING)                    \
  X(RL_INFO, 3, "nx", RL_LASTING)                    \
  X(RL_ENTER_MPI, 4, "nnt", RL_PASSING)              \
  X(RL_ENTER_IO, 5, "nnt", RL_PASSING)               \
  X(RL_LEAVE, 6, "t", RL_PASSING)                    \
  X(RL_LEAVE_FOLDED, 7, "www", RL_PASSING)           \
  X(RL_FAILED, 8, "n", RL_PASSING)                   \
  X(RL_TEXT, 9, "nx", RL_PASSING)                    \
  X(RL_SEND, 10, "nnnnn", RL_PASSING)                \
  X(RL_RECEIVE, 11, "nnnn", RL_PASSING)              \
  X(RL_PROBE, 12, "nnn", RL_PASSING)                 \
  X(RL_COLLECTIVE, 13, "nnnnn", RL_PASSING)          \
  X(RL_TARGET, 14, "nnnn", RL_PASSING)               \
  X(RL_PREPARED, 15, "", RL_PASSING)                 \
  X(RL_STATUS, 16, "nnn", RL_PASSING)                \
  X(RL_REQUEST, 17, "r", RL_PASSING)                 \
  X(RL_AWAIT, 18, "r", RL_PASSING)                   \
  X(RL_COMPLETED, 19, "r", RL_PASSING)               \
  X(RL_RECEIVED, 20, "rnnnn", RL_PASSING)            \
  X(RL_CANCELLED, 21, "r", RL_PASSING)               \
  X(RL_RELEASED, 22, "r", RL_PASSING)                \
  X(RL_MEMBERS, 23, "nnnn", RL_LASTING)              \
  X(RL_COMMUNICATOR, 24, "nnnn", RL_LASTING)         \
  X(RL_FILE, 25, "nnn", RL_PASSING)                  \
  X(RL_BYTES, 26, "n", RL_PASSING)                   \
  X(RL_BEGIN, 27, "nt", RL_PASSING)                  \
  X(RL_END, 28, "nt", RL_PASSING)                    \
  X(RL_EVENT, 29, "ntn", RL_PASSING)                 \
  X(RL_EVENT_NAME, 30, "nn", RL_LASTING)             \
  X(RL_VALUE_NAME, 31, "nnn", RL_LASTING)            \
  X(RL_STEP, 32, "nt", RL_PASSING)                   \
  X(RL_TOOL_EVENT, 33, "nt", RL_PASSING)             \
  X(RL_COUNTER, 34, "ntn", RL_PASSING)               \
  X(RL_DROPPED, 35, "n", RL_LASTING)                 \
  X(RL_NUMBER, 36, "nn", RL_PASSING)                 \
  X(RL_COMMUNICATOR_NAME, 37, "nn", RL_LASTING)      \
  X(RL_POSITION, 38, "nn", RL_PASSING)               \
  X(RL_ESCAPED, 39, "t", RL_PASSING)                 \
  X(RL_PATH, 40, "nx", RL_PASSING)                   \
  X(RL_THREAD_END, 41, "t", RL_PASSING)              \
  X(RL_GAP, 42, "nn", RL_PASSING)                    \
  X(RL_GAP_END, 43, "n", RL_PASSING)                 \
  X(RL_DROPPED_CALLS, 44, "nnnn", RL_PASSING)        \
  X(RL_DROPPED_EVENTS, 45, "nnn", RL_PASSING)        \
  X(RL_DROPPED_OPERATIONS, 46, "nnnnnn", RL_PASSING) \
  X(RL_MAKER, 47, "w", RL_PASSING)

#define RL_RECORDS(X) RL_LOG_RECORDS(X) RL_MPI_RECORDS(X) RL_STACK_RECORDS(X)
#define RL_TAG_OF(name, tag, fields, lifetime) name = tag,
enum rl_tag { RL_RECORDS(RL_TAG_OF) };

/* Peers, tags and roots are stored the same way for every MPI. */
enum { RL_ANY = -1, RL_PROC_NULL = -2, RL_IS_ROOT = -3, RL_NO_ROOT = -4 };
enum rl_send_mode { RL_STANDARD, RL_SYNCHRONOUS, RL_BUFFERED, RL_READY };
enum rl_direction { RL_NO_TRANSFER, RL_READS, RL_WRITES };

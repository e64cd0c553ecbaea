#include "log/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "log/folder.h"
#include "log/launcher.h"
#include "log/ring.h"
#include "log/space.h"
#include "log/storage.h"

#define MAX_HELD_BYTES ((uint64_t)64 << 20)
/* Long enough for every rank's heartbeat to come round twice. */
#define MAKE_WAY_NS 300000000

enum rl_file_state rl_file_state;
rl_lock rl_memory_lock;
bool rl_file_needs_writes;

static rl_lock file_lock;
static struct rl_header private_header, *header = &private_header;
static uint64_t origin_ns, held_bytes;
static bool has_rank_name, is_forked_child;

struct locked {
  sigset_t signals;
  int cancel_state, saved_errno;
};

static void lock_file(struct locked *before, rl_lock *outer_lock) {
  before->saved_errno = errno;
  rl_block_signals(&before->signals);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before->cancel_state);
  rl_depth++;
  if (outer_lock) rl_acquire(outer_lock);
  rl_acquire(&file_lock);
}

static void unlock_file(const struct locked *before, rl_lock *outer_lock) {
  rl_release(&file_lock);
  if (outer_lock) rl_release(outer_lock);
  rl_depth--;
  pthread_setcancelstate(before->cancel_state, NULL);
  rl_restore_signals(&before->signals);
  errno = before->saved_errno;
}

/* The coarse clocks tick together, so this is exact and the same for every process on a host. */
static int64_t epoch_minus_monotonic_ns(void) {
  uint64_t monotonic_ns, epoch_ns;
  int tries = 0;
  do {
    monotonic_ns = rl_clock_ns(CLOCK_MONOTONIC_COARSE);
    epoch_ns = rl_clock_ns(CLOCK_REALTIME_COARSE);
  } while (monotonic_ns != rl_clock_ns(CLOCK_MONOTONIC_COARSE) && ++tries < 10);
  return (int64_t)(epoch_ns - monotonic_ns);
}

uint64_t rl_file_origin_ns(void) {
  uint64_t unset = 0;
  if (!RL_LOAD(origin_ns))
    __atomic_compare_exchange_n(&origin_ns, &unset, rl_now_ns(), false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
  return RL_LOAD(origin_ns);
}

static void save_header(void) {
  if (rl_file_needs_writes && !is_forked_child) rl_storage_write(header, sizeof *header, 0);
}

void rl_file_stop(int cause_errno) {
  if (__atomic_exchange_n(&rl_file_state, RL_STOPPED, __ATOMIC_ACQ_REL) == RL_STOPPED) return;
  header->stop_errno = (uint32_t)cause_errno;
  save_header();
  rl_warn("cannot write %s: %s; the job goes on, and this process is no longer traced", rl_storage_path(),
          strerror(cause_errno));
}

static void fill_header(void) {
  memcpy(header->magic, RL_MAGIC, sizeof header->magic);
  header->version = RL_VERSION;
  header->first_chunk_offset = (uint32_t)rl_page_bytes();
  header->rank = header->world_size = -1;
  header->launcher_rank = rl_launcher()->rank;
  header->launcher_size = rl_launcher()->size;
  header->job = rl_launcher()->job;
  header->record_id = rl_launcher()->record_id;
  header->pid = (uint32_t)getpid();
  header->origin_epoch_ns = (int64_t)rl_file_origin_ns() + epoch_minus_monotonic_ns();
  gethostname(header->host, sizeof header->host - 1);
  snprintf(header->program, sizeof header->program, "%s", program_invocation_short_name);
}

static int create_file(int rank) {
  int failure = rl_storage_create(rank, header);
  if (!failure) failure = rl_storage_reserve(0, rl_page_bytes());
  if (!failure) failure = rl_storage_write(header, sizeof *header, 0);
  if (failure) return failure;
  struct rl_header *mapped = rl_is_switched_off("RANKLINE_MMAP") ? NULL : rl_storage_map(NULL, rl_page_bytes(), 0);
  if (mapped) header = mapped;
  else rl_file_needs_writes = true;
  return rl_ring_move_to_file();
}

/* A negative rank is unknown. */
static void open_or_rename(int rank) {
  struct locked before;
  lock_file(&before, &rl_memory_lock);
  enum rl_file_state state = RL_LOAD(rl_file_state);
  if (state == RL_HELD_IN_MEMORY) fill_header();
  if (state == RL_HELD_IN_MEMORY) {
    int failure = create_file(rank);
    if (failure) rl_file_stop(failure);
    else RL_STORE(rl_file_state, RL_RECORDING);
  } else if (state == RL_RECORDING && rank >= 0) {
    rl_storage_rename(rank, header);
  }
  if (rank >= 0) RL_STORE(has_rank_name, true);
  unlock_file(&before, &rl_memory_lock);
}

void rl_file_open(bool is_mpi_process) {
  static bool has_warned;
  if (is_forked_child && !__atomic_test_and_set(&has_warned, __ATOMIC_RELAXED))
    rl_warn("process %d was forked from a traced rank; its calls and events are not recorded", (int)getpid());
  if (RL_LOAD(rl_file_state) == RL_HELD_IN_MEMORY || (is_mpi_process && !RL_LOAD(has_rank_name)))
    open_or_rename(is_mpi_process ? rl_launcher()->rank : -1);
}

void rl_file_set_rank(int rank, int world_size) {
  rl_file_open(true);
  header->world_size = world_size;
  header->rank = rank;
  save_header();
  /* Under another MPI's launcher every process is rank 0 of its own world, and keeps the launcher's number. */
  open_or_rename(world_size == 1 && header->launcher_rank >= 0 ? header->launcher_rank : rank);
}

int rl_file_rank_count(void) {
  int count = header->world_size > header->launcher_size ? header->world_size : header->launcher_size;
  return count > 0 ? count : 1;
}

bool rl_file_has_rank(void) { return header->rank >= 0; }

bool rl_file_next_chunk(struct rl_chunk *chunk, uint32_t thread, uint32_t sequence, size_t size) {
  struct locked before;
  lock_file(&before, NULL);
  int failure = rl_file_state == RL_STOPPED ? ECANCELED : rl_ring_next_chunk(chunk, thread, sequence, size);
  if (failure) {
    rl_file_stop(failure);
    chunk->bytes = NULL;
  }
  RL_STORE(held_bytes, rl_extents_end());
  unlock_file(&before, NULL);
  return !failure;
}

void rl_file_set_summary(uint32_t number, enum rl_gap_cause cause) {
  header->gap_cause = cause;
  RL_STORE(header->summary, number);
  save_header();
}

static void review_space(void) {
  int failure = rl_file_state == RL_RECORDING ? rl_ring_review() : 0;
  if (failure) rl_file_stop(failure);
}

void rl_file_review_space(void) {
  struct locked before;
  lock_file(&before, NULL);
  review_space();
  unlock_file(&before, NULL);
}

void rl_file_make_way(int descriptor, uint64_t bytes) {
  static uint64_t size_when_last_asked;
  /* With a lock held, the write is this library's own. */
  if (RL_LOAD(rl_file_state) != RL_RECORDING || rl_held_lock_count > 0) return;
  struct locked before;
  lock_file(&before, NULL);
  /* Asking again is of no use until the traces have grown. */
  if (rl_space_is_needed(descriptor, bytes) && rl_extents_disk_bytes() > size_when_last_asked + size_when_last_asked / 2) {
    rl_space_ask_for_room(true);
    review_space();
    size_when_last_asked = rl_extents_disk_bytes();
    if (rl_file_rank_count() > 1) nanosleep(&(struct timespec){0, MAKE_WAY_NS}, NULL);
    rl_space_ask_for_room(false);
  }
  unlock_file(&before, NULL);
}

bool rl_file_can_hold_more(void) { return RL_LOAD(held_bytes) < MAX_HELD_BYTES; }

void rl_file_write(const struct rl_chunk *chunk, const uint8_t *from, const uint8_t *to) {
  int failure = rl_storage_write(from, (size_t)(to - from), chunk->offset + (uint64_t)(from - chunk->bytes));
  if (failure) rl_file_stop(failure);
}

void rl_file_count_dropped(void) { __atomic_add_fetch(&header->dropped_events, 1, __ATOMIC_RELAXED); }

void rl_file_note_alive(void) {
  if (RL_LOAD(rl_file_state) == RL_HELD_IN_MEMORY) return;
  RL_STORE(header->last_alive_ns, rl_now_ns() - origin_ns);
  save_header();
}

/* The child shares its parent's mappings and must not write to them. */
static void after_fork_in_child(void) {
  rl_base_after_fork();
  if (rl_file_state != RL_HELD_IN_MEMORY || rl_memory_lock) {
    is_forked_child = true;
    header = &private_header;
    rl_file_state = RL_STOPPED;
  }
  rl_release(&file_lock);
  rl_release(&rl_memory_lock);
}

__attribute__((constructor)) static void on_load(void) {
  int saved_errno = errno;
  rl_file_origin_ns();
  rl_launcher();
  rl_folder_prepare();
  pthread_atfork(NULL, NULL, after_fork_in_child);
  errno = saved_errno;
}

/* The file stays open: a static destructor may still call MPI_Finalize after this. */
__attribute__((destructor)) static void on_exit_process(void) {
  header->has_exited = 1;
  rl_file_note_alive();
}

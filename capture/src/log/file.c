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
#include "log/storage.h"

#define MAX_HELD_CHUNKS 1024
#define MAX_HELD_BYTES ((uint64_t)64 << 20)

enum rl_file_state rl_file_state;
rl_lock rl_memory_lock;
bool rl_file_needs_writes;

static rl_lock file_lock;
static struct rl_header private_header, *header = &private_header;
static uint64_t origin_ns, end_offset;
static struct rl_chunk held[MAX_HELD_CHUNKS];
static size_t held_count;
static bool has_rank_name, is_forked_child;

static size_t page_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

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
  header->first_chunk_offset = (uint32_t)page_bytes();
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

static int move_held_chunk(const struct rl_chunk *chunk) {
  int failure = rl_storage_reserve(chunk->offset, chunk->size);
  if (!failure) failure = rl_storage_write(chunk->bytes, chunk->size, chunk->offset);
  if (!failure && !rl_file_needs_writes && !rl_storage_map(chunk->bytes, chunk->size, chunk->offset)) failure = errno;
  return failure;
}

static int create_file(int rank) {
  int failure = rl_storage_create(rank, header);
  if (!failure) failure = rl_storage_reserve(0, page_bytes());
  if (!failure) failure = rl_storage_write(header, sizeof *header, 0);
  if (failure) return failure;
  struct rl_header *mapped = rl_is_switched_off("RANKLINE_MMAP") ? NULL : rl_storage_map(NULL, page_bytes(), 0);
  if (mapped) header = mapped;
  else rl_file_needs_writes = true;
  for (size_t i = 0; i < held_count && !failure; i++) failure = move_held_chunk(&held[i]);
  return failure;
}

/* A negative rank is unknown. */
static void open_or_rename(int rank) {
  int saved_errno = errno;
  rl_depth++;
  rl_acquire(&rl_memory_lock);
  rl_acquire(&file_lock);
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
  rl_release(&file_lock);
  rl_release(&rl_memory_lock);
  rl_depth--;
  errno = saved_errno;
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

static int place_chunk(struct rl_chunk *chunk, bool is_held) {
  int failure = is_held ? 0 : rl_storage_reserve(chunk->offset, chunk->size);
  if (failure) return failure;
  bool is_private = is_held || rl_file_needs_writes;
  chunk->bytes = is_private ? rl_map_pages(chunk->size) : rl_storage_map(NULL, chunk->size, chunk->offset);
  return chunk->bytes ? 0 : ENOMEM;
}

bool rl_file_add_chunk(struct rl_chunk *chunk, uint32_t thread, uint32_t sequence, size_t size) {
  rl_acquire(&file_lock);
  bool is_held = rl_file_state == RL_HELD_IN_MEMORY;
  if (!end_offset) end_offset = page_bytes();
  *chunk = (struct rl_chunk){NULL, (size + page_bytes() - 1) / page_bytes() * page_bytes(), end_offset};
  bool has_room = is_held ? held_count < MAX_HELD_CHUNKS : rl_file_state == RL_RECORDING;
  int failure = has_room ? place_chunk(chunk, is_held) : 0;
  if (failure && !is_held) rl_file_stop(failure);
  if (chunk->bytes) {
    /* Written under the lock: a reader steps from header to header, so only the last may be blank. */
    struct rl_chunk_header start = {RL_CHUNK_MAGIC, (uint32_t)chunk->size, thread, sequence};
    memcpy(chunk->bytes, &start, sizeof start);
    if (rl_file_needs_writes) rl_file_write(chunk, chunk->bytes, chunk->bytes + sizeof start);
    if (is_held) held[held_count++] = *chunk;
    end_offset += chunk->size;
  }
  rl_release(&file_lock);
  return chunk->bytes != NULL;
}

bool rl_file_can_hold_more(void) { return held_count < MAX_HELD_CHUNKS / 2 && end_offset < MAX_HELD_BYTES; }

void rl_file_drop_chunk(const struct rl_chunk *chunk) {
  if (chunk->bytes && RL_LOAD(rl_file_state) != RL_HELD_IN_MEMORY) munmap(chunk->bytes, chunk->size);
}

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

#include <stdlib.h>

#include "mpi/tools.h"

#define SAMPLE_PERIOD_NS 100000
/* Open MPI gives a value per peer, so a large job is sampled less often. */
#define PERIOD_NS_PER_VALUE 2000

static const struct {
  const char *variable, *counter;
} KNOWN[] = {
    {"pml_ob1_unexpected_msgq_length", "unexpected messages"},
    {"pml_ob1_posted_recvq_length", "posted receives"},
    {"unexpected_recvq_length", "unexpected messages"},
    {"posted_recvq_length", "posted receives"},
};

#define FUNCTIONS(X)                                                                                             \
  X(pvar_get_index, const char *, int, int *)                                                                    \
  X(pvar_get_info, int, char *, int *, int *, int *, rl_handle *, void **, char *, int *, int *, int *, int *, int *) \
  X(pvar_session_create, void **)                                                                                \
  X(pvar_session_free, void **)                                                                                  \
  X(pvar_handle_alloc, void *, int, void *, void **, int *)                                                      \
  X(pvar_handle_free, void *, void **)                                                                           \
  X(pvar_start, void *, void *)                                                                                  \
  X(pvar_read, void *, void *, void *)

#define DECLARE(name, ...) int (*name)(__VA_ARGS__);
static struct { FUNCTIONS(DECLARE) } mpi_t;

struct queue {
  const struct rl_name *counter;
  void *handle;
  unsigned *values;
  int value_count;
  uint64_t last_length;
};

uint64_t rl_next_queue_sample_ns = UINT64_MAX;

static rl_lock lock;
static void *session;
static struct queue queues[RL_COUNT_OF(KNOWN)];
static int queue_count;
static uint64_t period_ns = SAMPLE_PERIOD_NS;

static int index_of(const char *variable) {
  int index;
  bool is_found = mpi_t.pvar_get_index(variable, rl_mpi.abi->class_size, &index) == 0 ||
                  mpi_t.pvar_get_index(variable, rl_mpi.abi->class_level, &index) == 0;
  return is_found ? index : -1;
}

static void open_queue(const char *variable, const char *counter) {
  int index = index_of(variable), no_text = 0, verbosity, class, binding, is_read_only, is_continuous, is_atomic;
  rl_handle datatype = 0;
  void *names;
  if (index < 0 || mpi_t.pvar_get_info(index, NULL, &no_text, &verbosity, &class, &datatype, &names, NULL,
                                       &(int){0}, &binding, &is_read_only, &is_continuous, &is_atomic) != 0)
    return;
  if (datatype != rl_mpi.constants[RL_UNSIGNED]) return;
  struct queue queue = {.counter = rl_intern(counter), .last_length = UINT64_MAX};
  void *object = binding == rl_mpi.abi->bind_communicator ? &rl_mpi.constants[RL_COMM_WORLD] : NULL;
  if (mpi_t.pvar_handle_alloc(session, index, object, &queue.handle, &queue.value_count) != 0) return;
  queue.values = calloc((size_t)queue.value_count + 1, sizeof *queue.values);
  if (!queue.values) return;
  if (!is_continuous) mpi_t.pvar_start(session, queue.handle);
  period_ns += (uint64_t)queue.value_count * PERIOD_NS_PER_VALUE;
  queues[queue_count++] = queue;
}

int rl_open_queues(void) {
#define FIND(name, ...) \
  if (!(mpi_t.name = rl_mpi_symbol("PMPI_T_" #name))) return 0;
  FUNCTIONS(FIND)
  if (mpi_t.pvar_session_create(&session) != 0) return 0;
  for (size_t i = 0; i < RL_COUNT_OF(KNOWN); i++) open_queue(KNOWN[i].variable, KNOWN[i].counter);
  if (queue_count > 0) RL_STORE(rl_next_queue_sample_ns, 0);
  return queue_count;
}

void rl_close_queues(void) {
  rl_acquire(&lock);
  RL_STORE(rl_next_queue_sample_ns, UINT64_MAX);
  while (queue_count > 0) {
    mpi_t.pvar_handle_free(session, &queues[--queue_count].handle);
    free(queues[queue_count].values);
  }
  if (session) mpi_t.pvar_session_free(&session);
  rl_release(&lock);
}

void rl_sample_queues(struct rl_log *log, uint64_t now_ns) {
  if (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) return;
  if (queue_count > 0) RL_STORE(rl_next_queue_sample_ns, now_ns + period_ns);
  rl_enter_tools();
  for (struct queue *queue = queues; queue < queues + queue_count; queue++) {
    if (mpi_t.pvar_read(session, queue->handle, queue->values) != 0) continue;
    uint64_t length = 0;
    for (int i = 0; i < queue->value_count; i++) length += queue->values[i];
    if (length == queue->last_length) continue;
    queue->last_length = length;
    rl_put_record(log, RL_COUNTER, rl_name_id(log, queue->counter));
    rl_put_time(log, now_ns);
    rl_put(log, length);
  }
  rl_leave_tools();
  rl_release(&lock);
}

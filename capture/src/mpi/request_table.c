#include "mpi/request_table.h"

#include "mpi/handles.h"

#define MAX_SEARCHED 64

struct queue {
  struct rl_request *first, *last;
};

rl_lock rl_request_lock;
static struct rl_handle_table queues = {.entry_bytes = sizeof(struct queue)};
static struct rl_request *spare;

struct rl_request *rl_request_add(rl_arg variable) {
  rl_handle handle = rl_handle_at(variable, 0);
  struct queue *queue = handle == rl_mpi.constants[RL_REQUEST_NULL] ? NULL : rl_handle_entry(&queues, handle);
  if (!queue) return NULL;
  struct rl_request *request = spare ? spare : rl_allocate(sizeof *request);
  if (!request) return NULL;
  spare = request->next;
  *request = (struct rl_request){.handle = handle, .variable = variable};
  *(queue->first ? &queue->last->next : &queue->first) = request;
  return queue->last = request;
}

/* Of those with one handle, the one that was stored in this variable; else, as the program copied it, the oldest. */
struct rl_request *rl_request_take(rl_arg variable) {
  rl_handle handle = rl_handle_at(variable, 0);
  if (handle == rl_mpi.constants[RL_REQUEST_NULL]) return NULL;
  struct queue *queue = rl_handle_entry(&queues, handle);
  if (!queue || !queue->first) return NULL;
  struct rl_request *before = NULL, *request = queue->first;
  for (int searched = 0; request && request->variable != variable && searched < MAX_SEARCHED; searched++) {
    before = request;
    request = request->next;
  }
  if (!request || request->variable != variable) before = NULL, request = queue->first;
  *(before ? &before->next : &queue->first) = request->next;
  if (queue->last == request) queue->last = before;
  return request;
}

void rl_request_put_back(struct rl_request *request) {
  struct queue *queue = rl_handle_entry(&queues, request->handle);
  if (!queue) return;
  if (!queue->first) queue->last = request;
  request->next = queue->first;
  queue->first = request;
}

void rl_request_discard(struct rl_request *request) {
  request->next = spare;
  spare = request;
}

void rl_request_each(void (*visit)(const struct rl_request *request, void *data), void *data) {
  for (size_t i = 0; i < queues.capacity; i++) {
    const struct queue *queue = queues.slots[i].entry;
    for (const struct rl_request *request = queue ? queue->first : NULL; request; request = request->next) visit(request, data);
  }
}

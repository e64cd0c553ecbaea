export const SUPPORT_MESSAGES = `/* Buffers, requests and communicators. */
#include "support.h"

#define MAX_UNAWAITED 64

struct pending {
  MPI_Request request;
  void *room, *arrays[6];
  size_t bytes;
};

/* A number has several requests only on a master that talks to more workers than were recorded. */
struct slot {
  int count, capacity, is_persistent;
  struct pending *pending;
};

MPI_Comm *comms;
struct shares in, out;
void *buffer;
MPI_Request *request, *picked;

static struct slot *slots, unawaited;
static int slot_count;

/* A send may still be reading the smaller buffer, so that is never freed. */
void *zeros(size_t bytes) {
  static void *memory;
  static size_t room;
  if (bytes >= room) memory = calloc(room = 2 * bytes + 64, 1);
  if (!memory) fail("out of memory");
  return memory;
}

void *inbox(size_t bytes) {
  static void *memory;
  static size_t room;
  if (bytes >= room) free(memory), memory = calloc(room = 2 * bytes + 64, 1);
  if (!memory) fail("out of memory");
  return memory;
}

void lay_out(struct shares *shares, struct list bytes_by_peer) {
  int is_of_world = bytes_by_peer.count == recorded_size, count = is_of_world ? size : bytes_by_peer.count;
  shares->counts = resized(shares->counts, count * sizeof(int));
  shares->starts = resized(shares->starts, count * sizeof(int));
  shares->types = resized(shares->types, count * sizeof(MPI_Datatype));
  shares->total = 0;
  for (int peer = 0; peer < count; peer++) {
    shares->counts[peer] = bytes_by_peer.items[is_of_world ? model_of(peer) : peer];
    shares->starts[peer] = (int)shares->total;
    shares->types[peer] = MPI_BYTE;
    shares->total += shares->counts[peer];
  }
}

int members(MPI_Comm communicator) {
  int count;
  MPI_Comm_size(communicator, &count);
  return count;
}

int sides(MPI_Comm grid) {
  int dimensions;
  MPI_Cartdim_get(grid, &dimensions);
  return 2 * dimensions;
}

MPI_Group group_of(struct list world_ranks) {
  MPI_Group world, group;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, world_ranks.count, world_ranks.items, &group);
  MPI_Group_free(&world);
  return group;
}

static struct slot *slot_at(int number) {
  if (number >= slot_count) slots = resized(slots, (number + 1) * sizeof *slots);
  while (slot_count <= number) slots[slot_count++] = (struct slot){0};
  return &slots[number];
}

static void begin_in(struct slot *slot, size_t bytes) {
  if (slot->count == slot->capacity) {
    slot->pending = resized(slot->pending, ++slot->capacity * sizeof *slot->pending);
    slot->pending[slot->count] = (struct pending){0};
  }
  struct pending *pending = &slot->pending[slot->count++];
  if (bytes >= pending->bytes) free(pending->room), pending->room = calloc(pending->bytes = bytes + 1, 1);
  if (!pending->room) fail("out of memory");
  buffer = pending->room, request = &pending->request;
}

void begin(int number, size_t bytes) {
  slot_at(number)->is_persistent = 0;
  begin_in(slot_at(number), bytes);
}

void begin_persistent(int number, size_t bytes) {
  slot_at(number)->is_persistent = 1;
  begin_in(slot_at(number), bytes);
}

/* No call of the trace completes such a request, so polls clear those that are done. */
void begin_unawaited(size_t bytes) {
  for (int i = unawaited.count % MAX_UNAWAITED ? 0 : unawaited.count, done; i-- > 0;) {
    MPI_Test(&unawaited.pending[i].request, &done, MPI_STATUS_IGNORE);
    if (!done) continue;
    struct pending spent = unawaited.pending[i];
    unawaited.pending[i] = unawaited.pending[--unawaited.count];
    unawaited.pending[unawaited.count] = spent;
  }
  begin_in(&unawaited, bytes);
}

/* MPI reads a started collective's counts until it ends, so its request takes them in exchange for its old ones. */
void keep_shares(void) {
  struct pending *pending = (struct pending *)request;
  void **arrays[] = {(void **)&in.counts, (void **)&in.starts, (void **)&in.types, (void **)&out.counts, (void **)&out.starts, (void **)&out.types};
  for (int i = 0; i < 6; i++) {
    void *spent = pending->arrays[i];
    pending->arrays[i] = *arrays[i], *arrays[i] = spent;
  }
}

MPI_Request *request_in(int number) { return &slot_at(number)->pending[0].request; }

int pick_to_start(struct list numbers) {
  int count = 0;
  for (int i = 0; i < numbers.count; i++) count += slot_at(numbers.items[i])->count;
  picked = resized(picked, (count + 1) * sizeof *picked);
  picked[0] = MPI_REQUEST_NULL;
  for (int i = 0, at = 0; i < numbers.count; i++) {
    struct slot *slot = slot_at(numbers.items[i]);
    for (int j = 0; j < slot->count; j++) picked[at++] = slot->pending[j].request;
    if (!slot->is_persistent) slot->count = 0;
  }
  return count;
}

int pick(struct list numbers) {
  int count = pick_to_start(numbers);
  return count > 0 ? count : 1;
}

void free_requests(struct list numbers) {
  for (int i = 0; i < numbers.count; i++) {
    struct slot *slot = slot_at(numbers.items[i]);
    for (int j = 0; j < slot->count; j++) {
      MPI_Request_free(&slot->pending[j].request);
      /* A receive that is still under way keeps its room. */
      if (slot->pending[j].bytes > 1) slot->pending[j] = (struct pending){0};
    }
    slot->count = 0;
  }
}

void finish_by_polling(int how_many, MPI_Request *requests) {
  for (int done = how_many == 0; !done;) MPI_Testall(how_many, requests, &done, MPI_STATUSES_IGNORE);
}

void finish_unawaited(void) {
  for (int i = 0; i < unawaited.count; i++) finish_by_polling(1, &unawaited.pending[i].request);
}
`;

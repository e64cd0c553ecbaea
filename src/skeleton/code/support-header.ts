export const SUPPORT_HEADER = `/* What skeleton.c is written with. These files are the same in every skeleton. */
#define _GNU_SOURCE
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* GCC takes MPICH's MPI_STATUSES_IGNORE for an array with no room. */
#if __GNUC__ >= 11 && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

/* run.c: flags, ranks, data and steps */

struct dimension {
  int extent, is_periodic;
  int least, stride; /* it may also have least, least + stride, ... ranks; no other number if stride is 0 */
};

struct layout {
  int ranks; /* of the recorded run */
  enum { FIXED, GRID, WORKERS } kind;
  const char *other_sizes;
  int dimension_count;
  struct dimension dimensions[3];
};

struct list {
  int count, *items;
};

#define LIST(...) ((struct list){sizeof((int[]){__VA_ARGS__}) / sizeof(int), (int[]){__VA_ARGS__}})
#define NO_LIST ((struct list){0, NULL})

extern int rank, size, recorded_size, extents[3];
extern int model;     /* the recorded rank that this one plays: itself, on the recorded number of ranks */
extern int behaviour; /* ranks that behave alike share their code */

void set_up(int *argc, char ***argv, const struct layout *layout);
int next_step(void);
int finish(void);

/* The next number of this rank's data. */
long long next(void);
void next_list(struct list *list);

/* Spins or sleeps for as long as the data says. */
void compute(void);

int model_of(int world_rank);
int rank_at(const int offset[3]);
#define neighbour(...) rank_at((int[3]){__VA_ARGS__})
/* The member that is so many places on in a communicator, round the end. */
int ahead(MPI_Comm communicator, int places);
#define FOR_EACH_WORKER_PLAYING(recorded) for (int worker = (recorded); worker < size; worker += recorded_size - 1)

void fail(const char *what);
void *resized(void *memory, size_t bytes);

/* messages.c: buffers, requests and communicators */

struct shares {
  int *counts, *starts;
  MPI_Datatype *types;
  size_t total;
};

extern MPI_Comm *comms;
extern struct shares in, out;
extern void *buffer;                  /* set by begin() */
extern MPI_Request *request, *picked; /* set by begin(), and by pick() */

void *zeros(size_t bytes);
void *inbox(size_t bytes);
void lay_out(struct shares *shares, struct list bytes_by_peer);
void keep_shares(void);
int members(MPI_Comm communicator);
int sides(MPI_Comm grid);
MPI_Group group_of(struct list world_ranks);

/* Makes room for a request under a number, and for what it receives. */
void begin(int number, size_t bytes);
void begin_persistent(int number, size_t bytes);
void begin_unawaited(size_t bytes);
MPI_Request *request_in(int number);
/* Gathers requests into the array picked, and gives their count. With none, it holds one null request. */
int pick(struct list numbers);
int pick_to_start(struct list numbers);
void free_requests(struct list numbers);
void finish_by_polling(int how_many, MPI_Request *requests);
void finish_unawaited(void);

/* files.c: every file lies in one new folder */

enum way { BY_DESCRIPTOR, BY_OFFSET, BY_STREAM };

struct file {
  int is_open, exists, descriptor, has_view;
  FILE *stream;
  MPI_File handle;
  long long position, region;
};

extern struct file *files;

void choose_folder(const char *parent);
const char *make_folder(int file_count);
void open_file(int id, enum way way);
void close_file(int id);
int descriptor_of(int id);
FILE *stream_of(int id);
void write_file(int id, enum way way, long long bytes, long calls);
void read_file(int id, enum way way, long long bytes, long calls);

/* In a file of MPI-IO, each rank has a region of its own. */
const char *shared_path(int id, long long region_bytes, int is_read);
MPI_Offset view_start(int id);
MPI_Offset advance(int id, long long bytes);
`;

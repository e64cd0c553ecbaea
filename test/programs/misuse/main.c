/* Small erroneous programs, and their correct twins, for three ranks. `main NAME` runs one with its error, and plain
   `main` runs all the twins. Each case states the finding that names its cause: kind, first rank, and a part of the
   message. "warning" stands before a kind that must be no error, and "" marks a cause that a trace does not show. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static int rank, is_bad, a[256], b[256];
static double x[256], y[256];
static const int COUNTS[] = {2, 2, 2}, UNEVEN[] = {2, 3, 2}, PLACES[] = {0, 10, 20};

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE
#define OR(right, wrong) (is_bad ? (wrong) : (right))
/* Wrong on rank 1 alone. */
#define ODD(right, wrong) (is_bad && rank == 1 ? (wrong) : (right))

static struct {
  const char *name;
  void (*run)(void);
} cases[256];
static int case_count;

#define CASE(name, finding)                                                                                            \
  static void name(void);                                                                                              \
  __attribute__((constructor)) static void add_##name(void) { cases[case_count++] = (__typeof__(*cases)){#name, name}; } \
  static void name(void)

static MPI_Datatype committed(MPI_Datatype type) { return MPI_Type_commit(&type), type; }

static MPI_Datatype row_of(int count, MPI_Datatype element) {
  MPI_Datatype type;
  return MPI_Type_contiguous(count, element, &type), type;
}

static MPI_Datatype struct_of(int count0, MPI_Datatype type0, int count1, MPI_Datatype type1) {
  MPI_Datatype type;
  MPI_Type_create_struct(2, (int[]){count0, count1}, (MPI_Aint[]){0, 64}, (MPI_Datatype[]){type0, type1}, &type);
  return committed(type);
}

static MPI_Comm copy_of_world(void) {
  MPI_Comm comm;
  return MPI_Comm_dup(WORLD, &comm), comm;
}

static MPI_Comm forgiving(void) {
  MPI_Comm comm = copy_of_world();
  return MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN), comm;
}

#include "collectives.h"
#include "messages.h"
#include "objects.h"

/* These three go wrong in main. */
CASE(rank_before_init, "mpi-error * before MPI_Init") {}
CASE(send_after_finalize, "mpi-error * after MPI_Finalize") {}
CASE(missing_finalize, "unfinished-rank * MPI_Finalize") {}

int main(int argc, char **argv) {
  const char *name = argc > 1 ? argv[1] : "";
  is_bad = argc > 1;
  if (!strcmp(name, "rank_before_init")) MPI_Comm_rank(WORLD, &rank);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Barrier(WORLD);
  for (int i = 0; i < case_count; i++) {
    if (is_bad && strcmp(name, cases[i].name)) continue;
    cases[i].run();
    MPI_Barrier(WORLD);
  }
  if (strcmp(name, "missing_finalize")) MPI_Finalize();
  if (!strcmp(name, "send_after_finalize")) MPI_Send(a, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD);
  return 0;
}

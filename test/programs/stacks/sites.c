/* Calls from known lines. A comment such as "at:name" marks a line for the tests. */
#include <alloca.h>
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

#define KEEP __attribute__((noipa))
static volatile int sink;

KEEP static void helper(void) {
  MPI_Barrier(MPI_COMM_WORLD); /* at:helper */
  sink++;
}

KEEP static void left(void) { helper(); sink++; }
KEEP static void right(void) { helper(); sink++; }

static inline __attribute__((always_inline)) void inlined(int *value) {
  MPI_Bcast(value, 1, MPI_INT, 0, MPI_COMM_WORLD); /* at:inlined */
}

/* Its two callers reach MPI at one stack pointer, past return addresses that the other has left behind. */
KEEP static void sized(int bytes) {
  volatile char *room = alloca(bytes);
  room[0] = 0;
  int sum = 0;
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  sink += room[0];
}

KEEP static void shallow(void) { sized(1024); sink++; }

KEEP static void deep(void) {
  volatile char padding[512];
  padding[0] = 0;
  sized(512);
  sink += padding[0];
}

KEEP static void realigned(int count) {
  _Alignas(64) volatile int aligned = 0;
  int values[count];
  MPI_Allgather((void *)&aligned, 1, MPI_INT, values, 1, MPI_INT, MPI_COMM_WORLD);
  sink++;
}

KEEP static void use_plugin(const char *path) {
  void *plugin = dlopen(path, RTLD_NOW);
  ((void (*)(void))dlsym(plugin, "run"))();
  dlclose(plugin);
}

int main(int argc, char **argv) {
  int value = 0;
  MPI_Init(&argc, &argv);
  for (int i = 0; i < 30; i++) {
    left();
    if (i % 3 == 0) right();
    shallow();
    if (i % 2 == 0) deep();
  }
  inlined(&value);
  realigned(16);
  for (int i = 1; i < argc; i++) use_plugin(argv[i]);
  FILE *log = fopen("log.txt", "w"); /* at:fopen */
  fprintf(log, "%d\n", value); /* at:fprintf */
  fclose(log);
  MPI_Finalize();
  return 0;
}

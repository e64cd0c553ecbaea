/* Every rank computes for a known CPU time; rank 1 does more, in a function of its own. Sleeps must last. */
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

#define KEEP __attribute__((noipa))
static volatile double sink;
static volatile int stray_signals;

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

#define BURN(seconds) \
  for (double end = cpu_seconds() + (seconds); cpu_seconds() < end;) \
    for (int i = 0; i < 20000; i++) sink += i

KEEP static void smooth(void) { BURN(0.03); }
KEEP static void refine(void) { BURN(0.06); }
KEEP static void *assist(void *unused) { BURN(0.2); return unused; }
static void on_urgent(int number) { stray_signals += number > 0; }

int main(int argc, char **argv) {
  int rank, cut_short = 0;
  pthread_t thread;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) pthread_create(&thread, NULL, assist, NULL);
  if (rank == 0) pthread_join(thread, NULL);
  MPI_Barrier(MPI_COMM_WORLD);
  for (int step = 0; step < 10; step++) {
    smooth();
    if (rank == 1) refine();
    for (int nap = 0; nap < 5; nap++) cut_short += nanosleep(&(struct timespec){0, 200000}, NULL) != 0;
    MPI_Barrier(MPI_COMM_WORLD);
  }
  signal(SIGURG, on_urgent);
  smooth();
  printf("cut short %d, stray signals %d\n", cut_short, stray_signals);
  MPI_Finalize();
  return 0;
}

/* Rank 0 waits in a barrier for ranks that spin, sleep, crash or exit, as argv[1] says. */
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define KEEP __attribute__((noipa))
static volatile long sink;

KEEP static void spin(void) { for (;;) sink++; } /* at:spin */

KEEP static void doze(void) {
  usleep(600000000); /* at:doze */
  puts("woken");
}

KEEP static void *worker(void *unused) {
  pause(); /* at:worker */
  puts("woken");
  return unused;
}

KEEP static void crash(int *nowhere) { *nowhere = 1; } /* at:crash */

static void on_signal(int number, siginfo_t *info, void *context) {
  (void)context;
  printf("handled %d, code %d, address %p\n", number, info->si_code, number == SIGSEGV ? info->si_addr : NULL);
  fflush(stdout);
  _exit(7);
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  struct sigaction own = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO}, seen;
  if (argc > 2) {
    sigaction(SIGSEGV, &own, NULL);
    sigaction(SIGABRT, &own, NULL);
    sigaction(SIGSEGV, NULL, &seen);
    printf("own handler %d, default %d\n", seen.sa_sigaction == on_signal, signal(SIGTERM, SIG_DFL) == SIG_DFL);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  puts("ready");
  fflush(stdout);
  pthread_t thread;
  if (rank == 1 && strcmp(argv[1], "crash") == 0) crash((int *)8);
  if (rank == 1 && strcmp(argv[1], "abort") == 0) abort(); /* at:abort */
  if (rank == 1 && strcmp(argv[1], "exit") == 0) exit(3); /* at:exit */
  if (rank == 1) pthread_create(&thread, NULL, worker, NULL);
  if (rank == 1) spin();
  if (rank >= 2) doze();
  MPI_Barrier(MPI_COMM_WORLD); /* at:barrier */
  MPI_Finalize();
  return 0;
}

// Rank 1 leaves wrapped calls in every way but by returning, and carries on. Two ranks.
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <rankline.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include "check.h"

static sigjmp_buf recover, inside;
static enum { JUMP, THROW, STAY } way;
static int data[2];

static void on_error(MPI_Comm *, int *, ...) {
  if (way == JUMP) siglongjmp(recover, 1);
  if (way == THROW) throw 1;
  if (!sigsetjmp(inside, 0)) siglongjmp(inside, 1);
}

static void on_alarm(int) { siglongjmp(recover, 1); }
static void alarm_in(long microseconds) {
  itimerval timer = {{0, 0}, {0, microseconds}};
  setitimer(ITIMER_REAL, &timer, NULL);
}

static void *open_pipe(void *) { return (void *)(long)open("pipe", O_RDONLY); }

static void leave_mpi_calls() {
  if (!sigsetjmp(recover, 1)) MPI_Send(data, 1, MPI_INT, 99, 0, MPI_COMM_WORLD);
  way = THROW;
  try { MPI_Send(data, 1, MPI_INT, 99, 0, MPI_COMM_WORLD); } catch (int) {}
  try { MPI_Recv(data, 1, MPI_INT, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE); } catch (int) {}
  way = STAY;
  CHECK(MPI_Ssend(data, 1, MPI_INT, 99, 0, MPI_COMM_WORLD) != MPI_SUCCESS);
}

static void leave_file_calls() {
  static char signal_stack[1 << 16];
  stack_t stack = {signal_stack, 0, sizeof signal_stack};
  struct sigaction action = {};
  action.sa_handler = on_alarm;
  action.sa_flags = SA_ONSTACK;
  CHECK(sigaltstack(&stack, NULL) == 0 && sigaction(SIGALRM, &action, NULL) == 0 && mkfifo("pipe", 0600) == 0);
  if (!sigsetjmp(recover, 1)) alarm_in(300000), open("pipe", O_RDONLY);
  pthread_t thread;
  pthread_create(&thread, NULL, open_pipe, NULL);
  pthread_cancel(thread);
  pthread_join(thread, NULL);

  /* These alarms come at any moment, most of them while the recorder is writing. */
  static FILE *stream = fopen("text", "w");
  for (static int round = 0; round < 500; round++) {
    if (sigsetjmp(recover, 1)) continue;
    if (round > 1) alarm_in(20 + round % 50);
    do round % 2 ? rankline_event(1, 1) : (void)fflush_unlocked(stream);
    while (round > 1);
  }
}

int main(int argc, char **argv) {
  int rank;
  MPI_Errhandler handler;
  sigset_t alarms;
  sigemptyset(&alarms);
  sigaddset(&alarms, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &alarms, NULL);
  MPI_Init(&argc, &argv);
  pthread_sigmask(SIG_UNBLOCK, &alarms, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_create_errhandler(on_error, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  if (rank == 0) MPI_Send(data, 2, MPI_INT, 1, 1, MPI_COMM_WORLD);
  if (rank == 1) leave_mpi_calls(), leave_file_calls();
  for (int i = 0; i < 100; i++) MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}

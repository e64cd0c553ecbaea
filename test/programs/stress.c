/* Everything at once, for a small file: threads with small stacks, forks, timers and a new file name at every turn.
   stress ROUNDS; with 0 it goes on until it is killed. One rank. */
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <rankline.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum { THREADS = 40 };
static int rounds, scratch;

static void on_timer(int number) { CHECK(pwrite(scratch, &number, 1, 0) == 1); }

static void *work(void *number) {
  char path[40];
  for (int round = 0; rounds == 0 || round < rounds; round++) {
    snprintf(path, sizeof path, "missing-%ld-%d", (long)number, round);
    rankline_begin("turn");
    CHECK(open(path, O_RDONLY) < 0);
    rankline_end("turn");
    if (round % 1000 != 999) continue;
    pid_t child = fork();
    if (child == 0) _exit(pwrite(scratch, "x", 1, 0) != 1);
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
  }
  return NULL;
}

int main(int argc, char **argv) {
  int provided;
  rounds = atoi(argv[1]);
  scratch = open("scratch", O_CREAT | O_WRONLY, 0600);
  for (int i = 0; i < 20000; i++) lseek(scratch, 0, SEEK_SET);
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  signal(SIGPROF, on_timer);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
  pthread_t threads[THREADS];
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 24 << 10);
  for (long i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], &small, work, (void *)i) == 0);
  puts("ready");
  fflush(stdout);
  for (int round = 0; rounds == 0 || round < rounds; round++) MPI_Barrier(MPI_COMM_WORLD);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
  return MPI_Finalize();
}

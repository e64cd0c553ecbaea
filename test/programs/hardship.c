/* Makes 200,000 events between two barriers, after doing what the argument names. */
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <rankline.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

static void fork_busy_child(void) {
  int status;
  if (fork() == 0) {
    for (int i = 0; i < 1000; i++) rankline_event(9, 9);
    _exit(0);
  }
  CHECK(wait(&status) > 0 && status == 0 && system("cat /etc/passwd >/dev/null") == 0);
}

/* It needs a chunk of its own when the disk has none left. */
static void *make_event(void *unused) {
  rankline_event(1, 1);
  return unused;
}

int main(int argc, char **argv) {
  int own_file = -1;
  struct stat status;
  MPI_Init(&argc, &argv);
  MPI_Barrier(MPI_COMM_WORLD);
  if (strcmp(argv[1], "fork") == 0) fork_busy_child();
  if (strcmp(argv[1], "size-limit") == 0) setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, 100000});
  if (strcmp(argv[1], "reuse-descriptors") == 0) {
    own_file = open("own.dat", O_CREAT | O_RDWR, 0644);
    for (int i = 600; i < 800; i++) dup2(own_file, i);
  }
  errno = EDOM;
  int has_late_thread = strcmp(argv[1], "full-disk") == 0;
  for (int i = has_late_thread; i < 200000; i++) rankline_event(1, 1);
  CHECK(errno == EDOM);
  pthread_t thread;
  if (has_late_thread) CHECK(pthread_create(&thread, NULL, make_event, NULL) == 0 && pthread_join(thread, NULL) == 0);
  CHECK(own_file < 0 || (fstat(own_file, &status) == 0 && status.st_size == 0));
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  puts("done");
  return 0;
}

/* The rarer ways to move bytes, calls with bad pointers, and many short threads. */
#define _GNU_SOURCE
#include <aio.h>
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/uio.h>
#include <unistd.h>

#include "check.h"

static char block[1000];

static void move_bytes(void) {
  int from = open("from", O_CREAT | O_RDWR, 0600), to = open("to", O_CREAT | O_RDWR, 0600);
  struct iovec parts[] = {{block, 100}, {block, 200}};
  CHECK(pwritev2(from, parts, 2, 0, 0) == 300 && preadv2(from, parts, 1, 0, 0) == 100);
  CHECK(sendfile(to, from, &(off_t){0}, 1 << 30) == 300 && copy_file_range(from, &(off_t){50}, to, NULL, 999, 0) == 250);
  struct aiocb jobs[] = {{.aio_fildes = to, .aio_buf = block, .aio_nbytes = 40, .aio_lio_opcode = LIO_WRITE},
                         {.aio_fildes = from, .aio_buf = block, .aio_nbytes = 500, .aio_offset = 280, .aio_lio_opcode = LIO_READ}};
  const struct aiocb *first = jobs;
  struct aiocb *list[] = {jobs, NULL, jobs + 1};
  CHECK(aio_write(jobs) == 0 && aio_suspend(&first, 1, NULL) == 0);
  CHECK(lio_listio(LIO_WAIT, list, 3, NULL) == 0 && aio_return(jobs + 1) == 20);
  CHECK(dprintf(to, "%d", 12345) == 5);
  FILE *text = fopen("text", "w+");
  CHECK(fputs_unlocked(strerror(ENOENT), text) >= 0 && fwrite_unlocked(block, 1, 70, text) == 70 && fseek(text, 0, SEEK_SET) == 0);
  CHECK(fgets_unlocked(block, 11, text) && fread_unlocked(block, 1, 30, text) == 30);
}

static void use_bad_pointers(void) {
  char *page = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), *bad = page + 4096;
  mprotect(bad, 4096, PROT_NONE);
  memset(page, 'x', 4096);
  int file = open("bad", O_CREAT | O_RDWR, 0600), folder = open(".", O_RDONLY);
  CHECK(open(bad, O_RDONLY) == -1 && errno == EFAULT && open(bad - 3, O_RDONLY) == -1 && errno == EFAULT);
  CHECK(openat(folder, bad, O_RDONLY) == -1 && errno == EFAULT && creat((char *)8, 0600) == -1 && errno == EFAULT);
  CHECK(!fopen(bad, "r") && errno == EFAULT);
  CHECK(write(file, bad, 9) == -1 && errno == EFAULT && writev(file, (void *)bad, 2) == -1 && errno == EFAULT);
  CHECK(sendfile(file, file, (void *)bad, 9) == -1 && errno == EFAULT);
}

static void *write_once(void *file) { return (void *)write(*(int *)file, "x", 1); }

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  move_bytes();
  use_bad_pointers();
  int file = open("threads", O_CREAT | O_WRONLY, 0600);
  for (int i = 0; i < 1000; i++) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, write_once, &file) == 0 && pthread_join(thread, NULL) == 0);
  }
  return MPI_Finalize();
}

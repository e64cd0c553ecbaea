/* Usage: random_program SEED PHASES. All ranks draw the same random phases, each of which is a correct exchange. */
#include <fcntl.h>
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

#define MOST 20000
#define IGNORE MPI_STATUS_IGNORE

static char out[8 * MOST], in[2][8 * MOST], attached[1 << 22];
static MPI_Comm comm;
static int rank, size;
static unsigned long long state;

static int draw(int below) { return (int)(((state = state * 6364136223846793005u + 1442695040888963407u) >> 33) % below); }

static void complete(int how, MPI_Request requests[2]) {
  int done = 0, which[2], count;
  if (how == 0) MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  for (int i = 0; i < 2 && how == 1; i++) MPI_Wait(&requests[i], IGNORE);
  for (int i = 0; i < 2 && how == 2; i++) MPI_Waitany(2, requests, which, IGNORE);
  while (how == 3 && !done) MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE);
  for (; how == 4 && done < 2; done += count) MPI_Waitsome(2, requests, &count, which, MPI_STATUSES_IGNORE);
  for (; how == 5 && done < 2; done += count) MPI_Testany(2, requests, which, &count, IGNORE);
}

static void shift(int tag, int bytes) {
  int by = 1 + draw(size), to = (rank + by) % size, from = (rank + size - by % size) % size, how = draw(6), kind = draw(8), found = 0;
  MPI_Request requests[2];
  MPI_Message message;
  if (kind == 0) MPI_Sendrecv(out, bytes + rank, MPI_BYTE, to, tag, in[0], 2 * MOST, MPI_BYTE, MPI_ANY_SOURCE, tag, comm, IGNORE);
  if (kind == 1) MPI_Sendrecv_replace(in[0], bytes, MPI_BYTE, to, tag, from, tag, comm, IGNORE);
  if (kind == 2) {
    MPI_Irecv(in[0], 2 * MOST, MPI_BYTE, MPI_ANY_SOURCE, tag, comm, &requests[0]);
    MPI_Issend(out, bytes, MPI_BYTE, to, tag, comm, &requests[1]);
    complete(how, requests);
  } else if (kind == 3) {
    MPI_Recv_init(in[0], MOST, MPI_BYTE, from, tag, comm, &requests[0]);
    MPI_Send_init(out, bytes, MPI_BYTE, to, tag, comm, &requests[1]);
    for (int i = 0; i < 3; i++) MPI_Startall(2, requests), complete(how % 2, requests);
    MPI_Request_free(&requests[0]), MPI_Request_free(&requests[1]);
  } else if (kind >= 4 && kind < 7) {
    if (kind == 4) MPI_Bsend(out, bytes, MPI_BYTE, to, tag, comm), requests[0] = MPI_REQUEST_NULL;
    else MPI_Isend(out, bytes, MPI_BYTE, to, tag, comm, &requests[0]);
    if (kind == 4) MPI_Probe(MPI_ANY_SOURCE, tag, comm, IGNORE);
    while (kind == 5 && !found) MPI_Iprobe(from, tag, comm, &found, IGNORE);
    if (kind == 6) MPI_Mprobe(from, tag, comm, &message, IGNORE), MPI_Mrecv(in[0], MOST, MPI_BYTE, &message, IGNORE);
    else MPI_Recv(in[0], MOST, MPI_BYTE, from, tag, comm, IGNORE);
    MPI_Wait(&requests[0], IGNORE);
  } else if (kind == 7) {
    MPI_Irecv(in[0], 1, MPI_BYTE, from, tag, comm, &requests[0]);
    MPI_Cancel(&requests[0]), MPI_Wait(&requests[0], IGNORE);
  }
}

static void collective(int count) {
  int root = draw(size), kind = draw(15), counts[8], others[8], starts[8];
  MPI_Request request = MPI_REQUEST_NULL;
  for (int i = 0; i < size; i++) counts[i] = count + i, others[i] = count + rank, starts[i] = i * (count + size);
  if (kind == 0) MPI_Barrier(comm);
  if (kind == 1) MPI_Bcast(in[0], count, MPI_BYTE, root, comm);
  if (kind == 2) MPI_Reduce(out, in[0], count / 4, MPI_FLOAT, MPI_MAX, root, comm);
  if (kind == 3) MPI_Allreduce(MPI_IN_PLACE, in[0], count / 8, MPI_DOUBLE, MPI_SUM, comm);
  if (kind == 4) MPI_Gather(out, count, MPI_BYTE, in[0], count, MPI_BYTE, root, comm);
  if (kind == 5) MPI_Scatter(out, count, MPI_BYTE, in[0], count, MPI_BYTE, root, comm);
  if (kind == 6) MPI_Gatherv(out, counts[rank], MPI_BYTE, in[0], counts, starts, MPI_BYTE, root, comm);
  if (kind == 7) MPI_Scatterv(out, counts, starts, MPI_BYTE, in[0], counts[rank], MPI_BYTE, root, comm);
  if (kind == 8) MPI_Allgatherv(out, counts[rank], MPI_BYTE, in[0], counts, starts, MPI_BYTE, comm);
  if (kind == 9) MPI_Alltoall(out, count, MPI_BYTE, in[0], count, MPI_BYTE, comm);
  if (kind == 10) MPI_Ialltoallv(out, counts, starts, MPI_BYTE, in[0], others, starts, MPI_BYTE, comm, &request);
  if (kind == 11) MPI_Iallgather(out, count, MPI_BYTE, in[0], count, MPI_BYTE, comm, &request);
  if (kind == 12) MPI_Reduce_scatter(out, in[0], counts, MPI_UNSIGNED_CHAR, MPI_SUM, comm);
  if (kind == 13) MPI_Scan(out, in[0], count / 4, MPI_INT, MPI_SUM, comm);
  if (kind == 14) MPI_Reduce_scatter_block(out, in[0], count / 4, MPI_INT, MPI_SUM, comm);
  if (request == MPI_REQUEST_NULL) return;
  MPI_Bcast(in[1], 1, MPI_BYTE, 0, comm);
  MPI_Wait(&request, IGNORE);
}

static void files(int bytes) {
  MPI_File file;
  int descriptor = open("scratch", O_RDWR | O_CREAT, 0600);
  if (pwrite(descriptor, out, bytes, 0) < 0 || read(descriptor, in[0], bytes) < 0) abort();
  close(descriptor);
  if (comm != MPI_COMM_WORLD) return;
  MPI_File_open(comm, "together", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_File_write_at_all(file, rank * bytes, out, bytes, MPI_BYTE, IGNORE);
  MPI_File_read_at(file, rank * bytes, in[0], bytes, MPI_BYTE, IGNORE);
  MPI_File_close(&file);
}

/* The members of a new communicator may differ in number, so each phase starts from a seed of its own. */
static void phase(unsigned long long seed, int tag) {
  state = seed;
  int bytes = draw(2) ? draw(64) : draw(MOST), maker = draw(8), kind = draw(10), dims[1], periods[1] = {1};
  comm = MPI_COMM_WORLD;
  MPI_Comm_rank(comm, &rank), MPI_Comm_size(comm, dims);
  if (maker == 0) MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &comm);
  if (maker == 1) MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  if (maker == 2) MPI_Cart_create(MPI_COMM_WORLD, 1, dims, periods, 0, &comm);
  if (maker == 3) MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? MPI_UNDEFINED : 5, 0, &comm);
  if (comm == MPI_COMM_NULL) return;
  MPI_Comm_rank(comm, &rank), MPI_Comm_size(comm, &size);
  if (kind < 5) shift(tag, bytes);
  else if (kind < 9) collective(bytes);
  else files(bytes + 1);
  if (comm != MPI_COMM_WORLD) MPI_Comm_free(&comm);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Buffer_attach(attached, sizeof attached);
  for (int i = 0; i < atoi(argv[2]); i++) phase(atoi(argv[1]) * 7919ull + i * 104729ull * (i + 3), i);
  return MPI_Finalize();
}

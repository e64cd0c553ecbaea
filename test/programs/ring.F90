! The same ring through each of MPI's three Fortran bindings, chosen by -DBINDING=77, 90 or 2008.
program ring
  use rankline
#if BINDING == 2008
  use mpi_f08
#elif BINDING == 90
  use mpi
#endif
  implicit none
#if BINDING == 77
  include 'mpif.h'
#endif
#if BINDING == 2008
  type(MPI_Request) :: requests(2)
#else
  integer :: requests(2)
#endif
  integer :: rank, ranks, round, error, unit
  integer, asynchronous :: sent(1), received(1)

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  call rankline_name_event(5, 'round')
  sent = rank
  do round = 1, 3
    call rankline_step()
    call rankline_begin('exchange   ')
    call rankline_event(5, round)
    call MPI_Irecv(received, 1, MPI_INTEGER, MPI_ANY_SOURCE, round, MPI_COMM_WORLD, requests(1), error)
    call MPI_Isend(sent, 1, MPI_INTEGER, mod(rank + 1, ranks), round, MPI_COMM_WORLD, requests(2), error)
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, error)
    call rankline_end('exchange')
  end do
  call MPI_Allreduce(MPI_IN_PLACE, received, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, error)
  if (received(1) /= ranks * (ranks - 1) / 2) error stop
  open (newunit=unit, file='ring'//achar(48 + rank)//'.dat', access='stream')
  write (unit) received
  close (unit)
  call MPI_Finalize(error)
end program

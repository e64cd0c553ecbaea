module solver
  use mpi_f08
contains
  subroutine exchange(value)
    integer :: value
    call MPI_Allreduce(MPI_IN_PLACE, value, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD) ! at:exchange
    value = value + 1
  end subroutine
end module

program heat
  use solver
  integer :: value = 0
  call MPI_Init()
  call exchange(value)
  call MPI_Finalize()
end program

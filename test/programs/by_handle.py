"""Calls MPICH through the library's own handle, which goes round a preload."""

import ctypes

WORLD = 0x44000000
mpi = ctypes.CDLL("libmpich.so.12")
assert not hasattr(mpi, "MPI_Buffer_flush")
mpi.MPI_Init(None, None)
mpi.MPI_Barrier(WORLD)
mpi.MPI_Finalize()

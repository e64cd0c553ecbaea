"""Uses the parts of mpi4py that choose between newer MPI calls and fallbacks."""
from array import array

from mpi4py import MPI

comm = MPI.COMM_WORLD
assert comm.bcast({"answer": 42} if comm.rank == 0 else None) == {"answer": 42}
assert comm.allgather("x" * comm.rank) == ["x" * rank for rank in range(comm.size)]
assert comm.sendrecv(comm.rank, 1 - comm.rank) == 1 - comm.rank
total = array("d", [0.0])
comm.Allreduce(array("d", [1.5]), total)
assert total[0] == 1.5 * comm.size
pair = MPI.Datatype.Create_struct([1, 1], [0, 8], [MPI.INT, MPI.DOUBLE]).Commit()
comm.Bcast([bytearray(32), 2, pair])
pair.Free()
try:
    comm.Barrier_init().Free()
    print("persistent collectives")
except NotImplementedError:
    pass

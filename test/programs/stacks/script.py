"""Rank 1 sleeps while rank 0 waits for it."""
import time

from mpi4py import MPI


def réduire(comm):
    return comm.allreduce(1)  # at:allreduce


def rest():
    time.sleep(600)  # at:sleep


for step in range(3):
    réduire(MPI.COMM_WORLD)
print("ready", flush=True)
if MPI.COMM_WORLD.rank == 1:
    rest()
MPI.COMM_WORLD.Barrier()  # at:barrier

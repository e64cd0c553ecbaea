"""The ring of ring.F90, through mpi4py."""

from array import array

import rankline
from mpi4py import MPI

world = MPI.COMM_WORLD
sent, received = array("i", [world.rank]), array("i", [0])
rankline.name_event(5, "round")
for number in (1, 2, 3):
    rankline.step()
    with rankline.region("exchange"):
        rankline.event(5, number)
        receive = world.Irecv(received, MPI.ANY_SOURCE, number)
        MPI.Request.Waitall([receive, world.Isend(sent, (world.rank + 1) % world.size, number)])
world.Allreduce(MPI.IN_PLACE, received)
assert received[0] == world.size * (world.size - 1) // 2
with open(f"ring{world.rank}.dat", "wb") as file:
    file.write(received)

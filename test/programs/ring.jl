# The ring of ring.F90, through ccall on MPICH. ARGS: Rankline.jl, the MPI library, and "global" or "handle".
include(ARGS[1])
using .Rankline, Libdl

const LIBRARY = ARGS[2]
const WORLD, INT, SUM, ANY_SOURCE = Cint(0x44000000), Cint(0x4c000405), Cint(0x58000003), Cint(-2)
const IGNORE, IN_PLACE = Ptr{Cvoid}(1), Ptr{Cvoid}(typemax(UInt))

# MPI.jl calls by bare name after a global dlopen; a plain ccall names the library.
ARGS[3] == "global" && dlopen(LIBRARY, RTLD_LAZY | RTLD_GLOBAL)
macro mpi(name, types, arguments...)
    target = ARGS[3] == "global" ? name : :(($name, LIBRARY))
    return esc(:(ccall($target, Cint, $types, $(arguments...))))
end

function main()::Nothing
    rank, ranks, sent, received, requests = Cint[0], Cint[0], Cint[0], Cint[0], Cint[0, 0]
    @mpi :MPI_Init (Ptr{Cvoid}, Ptr{Cvoid}) C_NULL C_NULL
    @mpi :MPI_Comm_rank (Cint, Ptr{Cint}) WORLD rank
    @mpi :MPI_Comm_size (Cint, Ptr{Cint}) WORLD ranks
    rankline_name_event(5, "round")
    sent[1] = rank[1]
    GC.@preserve sent received requests for round in 1:3
        rankline_step()
        rankline_region("exchange") do
            rankline_event(5, round)
            next = (rank[1] + 1) % ranks[1]
            @mpi :MPI_Irecv (Ptr{Cint}, Cint, Cint, Cint, Cint, Cint, Ptr{Cint}) received 1 INT ANY_SOURCE round WORLD pointer(requests, 1)
            @mpi :MPI_Isend (Ptr{Cint}, Cint, Cint, Cint, Cint, Cint, Ptr{Cint}) sent 1 INT next round WORLD pointer(requests, 2)
            @mpi :MPI_Waitall (Cint, Ptr{Cint}, Ptr{Cvoid}) 2 requests IGNORE
        end
    end
    @mpi :MPI_Allreduce (Ptr{Cvoid}, Ptr{Cint}, Cint, Cint, Cint, Cint) IN_PLACE received 1 INT SUM WORLD
    write("ring$(rank[1]).dat", received)
    @mpi :MPI_Finalize ()
    return nothing
end

main()

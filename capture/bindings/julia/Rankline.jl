"Rankline's events for Julia. Each does nothing when the program is not being recorded."
module Rankline

export rankline_event, rankline_name_event, rankline_begin, rankline_end, rankline_step, rankline_region

const EVENT = Ref(C_NULL)
const NAME_EVENT = Ref(C_NULL)
const BEGIN = Ref(C_NULL)
const END = Ref(C_NULL)
const STEP = Ref(C_NULL)

# The process's own scope holds the one copy of the library that knows the rank.
find(name::String)::Ptr{Cvoid} = ccall(:dlsym, Ptr{Cvoid}, (Ptr{Cvoid}, Cstring), C_NULL, "rankline_shim_" * name)

function __init__()::Nothing
    EVENT[] = find("event")
    NAME_EVENT[] = find("name_event")
    BEGIN[] = find("begin")
    END[] = find("end")
    STEP[] = find("step")
    return nothing
end

"A marker on this rank's row. A value other than 0, followed by 0, is also drawn as a span."
function rankline_event(type::Integer, value::Integer)::Nothing
    EVENT[] == C_NULL || ccall(EVENT[], Cvoid, (UInt32, UInt64), type % UInt32, value % UInt64)
    return nothing
end

"Names a type of event for the whole trace."
function rankline_name_event(type::Integer, name::AbstractString)::Nothing
    NAME_EVENT[] == C_NULL || ccall(NAME_EVENT[], Cvoid, (UInt32, Cstring), type % UInt32, name)
    return nothing
end

"Starts a region of this thread."
function rankline_begin(name::AbstractString)::Nothing
    BEGIN[] == C_NULL || ccall(BEGIN[], Cvoid, (Cstring,), name)
    return nothing
end

"Ends this thread's innermost open region of that name."
function rankline_end(name::AbstractString)::Nothing
    END[] == C_NULL || ccall(END[], Cvoid, (Cstring,), name)
    return nothing
end

"Marks the start of the next time step or iteration."
function rankline_step()::Nothing
    STEP[] == C_NULL || ccall(STEP[], Cvoid, ())
    return nothing
end

"A region around a `do` block."
function rankline_region(work::Function, name::AbstractString)
    rankline_begin(name)
    try
        return work()
    finally
        rankline_end(name)
    end
end

end

# Calls the library named by the first argument in the ways that Extrae.jl does.
const library = ARGS[1]

function register(type, name, values, names)
    @ccall library.Extrae_define_event_type(
        type::Ref{UInt32}, name::Cstring, length(values)::Ref{UInt32}, values::Ref{Vector{UInt64}}, names::Ptr{Ptr{UInt8}}
    )::Cvoid
end

@ccall library.Extrae_init()::Cvoid
version = [Ref(UInt32(9)) for _ in 1:3]
@ccall library.Extrae_get_version(version[1]::Ref{UInt32}, version[2]::Ref{UInt32}, version[3]::Ref{UInt32})::Cvoid
register(80000, "phase", UInt64[1, 2, 7], ["read", "solve", "write"])
@ccall library.Extrae_set_options(1::Int32)::Cvoid
@ccall library.Extrae_event(80000::UInt32, 7::UInt64)::Cvoid
@ccall library.Extrae_next_hwc_set()::Cvoid
@ccall library.Extrae_fini()::Cvoid

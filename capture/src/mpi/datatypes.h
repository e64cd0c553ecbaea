/* Follows each datatype from its constructor to MPI_Type_free, so that its size and signature are known without asking
   MPI about a handle that may be bad. */
#pragma once
#include "mpi/call.h"

/* How a call's parameters are named. */
enum rl_data_names { RL_PLAIN_NAMES, RL_SEND_NAMES, RL_RECV_NAMES, RL_ORIGIN_NAMES, RL_TARGET_NAMES, RL_RESULT_NAMES };

/* In place of a buffer that is not to be checked. */
#define RL_SOME_BUFFER ((rl_arg)8)

/* Checks the three arguments. There is no signature, and no size, if MPI will refuse them. */
struct rl_data rl_data(struct rl_call *call, enum rl_data_names names, rl_arg buffer, int64_t count, rl_arg datatype);

/* The name of a predefined type; NULL for any other. */
const char *rl_predefined_name(rl_arg datatype);

/* For a type that need not be committed. */
void rl_check_type(struct rl_call *call, const char *name, rl_arg datatype);
void rl_check_block_lengths(struct rl_call *call, int64_t count, rl_arg block_lengths);
void rl_check_block_types(struct rl_call *call, int64_t count, rl_arg types);
void rl_check_type_to_free(struct rl_call *call, rl_arg type_pointer);

/* These follow all calls, recorded or not. */
void rl_made_type(rl_arg old_type, rl_arg new_type_pointer);
void rl_duplicated_type(rl_arg old_type, rl_arg new_type_pointer);
void rl_made_structure(bool is_large, rl_arg count, rl_arg block_lengths, rl_arg types, rl_arg new_type_pointer);
void rl_committed_type(rl_arg type_pointer);
void rl_will_free_type(rl_arg type_pointer);

/* After a call that gives out types which it did not make, or of which nothing more is known. */
void rl_obtained_types(int64_t count, rl_arg types);

/* After MPI_Type_get_contents, which may fill fewer places than the program has room for. */
void rl_obtained_contents(rl_arg datatype, rl_arg types);

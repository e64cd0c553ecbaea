/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_Comm_rank(rl_arg comm, rl_arg rank, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg rank) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_check_pointer(&call, "rank", rank);
    rl_proceed_silently(&call);
  }
  int error = real(comm, rank);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Comm_rank, false, trace_Comm_rank, (rl_arg comm, rl_arg rank), (comm, rank, &entry))

RL_WRAPPER trace_Comm_size(rl_arg comm, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg size) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_check_pointer(&call, "size", size);
    rl_proceed_silently(&call);
  }
  int error = real(comm, size);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Comm_size, false, trace_Comm_size, (rl_arg comm, rl_arg size), (comm, size, &entry))

RL_WRAPPER trace_Comm_compare(rl_arg comm1, rl_arg comm2, rl_arg result, struct rl_entry *entry) {
  int (*real)(rl_arg comm1, rl_arg comm2, rl_arg result) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm1);
    rl_check_communicator(&call, comm2);
    rl_proceed_silently(&call);
  }
  int error = real(comm1, comm2, result);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Comm_compare, false, trace_Comm_compare, (rl_arg comm1, rl_arg comm2, rl_arg result), (comm1, comm2, result, &entry))

RL_WRAPPER trace_Comm_set_errhandler(rl_arg comm, rl_arg errhandler, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg errhandler) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_proceed_silently(&call);
  }
  int error = real(comm, errhandler);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Comm_set_errhandler, false, trace_Comm_set_errhandler, (rl_arg comm, rl_arg errhandler), (comm, errhandler, &entry))

RL_WRAPPER trace_Get_processor_name(rl_arg name, rl_arg resultlen, struct rl_entry *entry) {
  int (*real)(rl_arg name, rl_arg resultlen) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "name", name);
    rl_check_pointer(&call, "resultlen", resultlen);
    rl_proceed_silently(&call);
  }
  int error = real(name, resultlen);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Get_processor_name, false, trace_Get_processor_name, (rl_arg name, rl_arg resultlen), (name, resultlen, &entry))

RL_WRAPPER trace_Comm_get_parent(rl_arg parent, struct rl_entry *entry) {
  int (*real)(rl_arg parent) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_proceed_silently(&call);
  }
  int error = real(parent);
  if (error == 0 && rl_mpi.abi) rl_found_parent(parent);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Comm_get_parent, false, trace_Comm_get_parent, (rl_arg parent), (parent, &entry))

RL_WRAPPER trace_Cart_shift(rl_arg comm, rl_arg direction, rl_arg disp, rl_arg rank_source, rl_arg rank_dest, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg direction, rl_arg disp, rl_arg rank_source, rl_arg rank_dest) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_check_cartesian(&call, comm);
    rl_proceed_silently(&call);
  }
  int error = real(comm, direction, disp, rank_source, rank_dest);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Cart_shift, false, trace_Cart_shift, (rl_arg comm, rl_arg direction, rl_arg disp, rl_arg rank_source, rl_arg rank_dest), (comm, direction, disp, rank_source, rank_dest, &entry))

RL_WRAPPER trace_Cart_coords(rl_arg comm, rl_arg rank, rl_arg maxdims, rl_arg coords, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg rank, rl_arg maxdims, rl_arg coords) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_check_cartesian(&call, comm);
    rl_proceed_silently(&call);
  }
  int error = real(comm, rank, maxdims, coords);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Cart_coords, false, trace_Cart_coords, (rl_arg comm, rl_arg rank, rl_arg maxdims, rl_arg coords), (comm, rank, maxdims, coords, &entry))

RL_WRAPPER trace_Cart_rank(rl_arg comm, rl_arg coords, rl_arg rank, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg coords, rl_arg rank) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_check_cartesian(&call, comm);
    rl_proceed_silently(&call);
  }
  int error = real(comm, coords, rank);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Cart_rank, false, trace_Cart_rank, (rl_arg comm, rl_arg coords, rl_arg rank), (comm, coords, rank, &entry))

RL_WRAPPER trace_Cart_get(rl_arg comm, rl_arg maxdims, rl_arg dims, rl_arg periods, rl_arg coords, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg maxdims, rl_arg dims, rl_arg periods, rl_arg coords) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_check_cartesian(&call, comm);
    rl_proceed_silently(&call);
  }
  int error = real(comm, maxdims, dims, periods, coords);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Cart_get, false, trace_Cart_get, (rl_arg comm, rl_arg maxdims, rl_arg dims, rl_arg periods, rl_arg coords), (comm, maxdims, dims, periods, coords, &entry))

RL_WRAPPER trace_Comm_group(rl_arg comm, rl_arg group, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg group) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_proceed_silently(&call);
  }
  int error = real(comm, group);
  if (error == 0 && rl_mpi.abi) rl_made_group(group);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Comm_group, false, trace_Comm_group, (rl_arg comm, rl_arg group), (comm, group, &entry))

RL_WRAPPER trace_Comm_remote_group(rl_arg comm, rl_arg group, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg group) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_communicator(&call, comm);
    rl_proceed_silently(&call);
  }
  int error = real(comm, group);
  if (error == 0 && rl_mpi.abi) rl_made_group(group);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Comm_remote_group, false, trace_Comm_remote_group, (rl_arg comm, rl_arg group), (comm, group, &entry))

RL_WRAPPER trace_Win_get_group(rl_arg win, rl_arg group, struct rl_entry *entry) {
  int (*real)(rl_arg win, rl_arg group) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_proceed_silently(&call);
  }
  int error = real(win, group);
  if (error == 0 && rl_mpi.abi) rl_made_group(group);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Win_get_group, false, trace_Win_get_group, (rl_arg win, rl_arg group), (win, group, &entry))

RL_WRAPPER trace_Group_from_session_pset(rl_arg session, rl_arg pset_name, rl_arg newgroup, struct rl_entry *entry) {
  int (*real)(rl_arg session, rl_arg pset_name, rl_arg newgroup) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newgroup", newgroup);
    rl_proceed_silently(&call);
  }
  int error = real(session, pset_name, newgroup);
  if (error == 0 && rl_mpi.abi) rl_made_group(newgroup);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_from_session_pset, false, trace_Group_from_session_pset, (rl_arg session, rl_arg pset_name, rl_arg newgroup), (session, pset_name, newgroup, &entry))

RL_WRAPPER trace_Group_incl(rl_arg group, rl_arg n, rl_arg ranks, rl_arg newgroup, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg n, rl_arg ranks, rl_arg newgroup) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newgroup", newgroup);
    rl_check_group_ranks(&call, group, n, ranks);
    rl_proceed_silently(&call);
  }
  int error = real(group, n, ranks, newgroup);
  if (error == 0 && rl_mpi.abi) rl_made_group(newgroup);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_incl, false, trace_Group_incl, (rl_arg group, rl_arg n, rl_arg ranks, rl_arg newgroup), (group, n, ranks, newgroup, &entry))

RL_WRAPPER trace_Group_range_incl(rl_arg group, rl_arg n, rl_arg ranges, rl_arg newgroup, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg n, rl_arg ranges, rl_arg newgroup) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newgroup", newgroup);
    rl_check_group(&call, group);
    rl_proceed_silently(&call);
  }
  int error = real(group, n, ranges, newgroup);
  if (error == 0 && rl_mpi.abi) rl_made_group(newgroup);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_range_incl, false, trace_Group_range_incl, (rl_arg group, rl_arg n, rl_arg ranges, rl_arg newgroup), (group, n, ranges, newgroup, &entry))

RL_WRAPPER trace_Group_excl(rl_arg group, rl_arg n, rl_arg ranks, rl_arg newgroup, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg n, rl_arg ranks, rl_arg newgroup) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newgroup", newgroup);
    rl_check_group_ranks(&call, group, n, ranks);
    rl_proceed_silently(&call);
  }
  int error = real(group, n, ranks, newgroup);
  if (error == 0 && rl_mpi.abi) rl_made_group(newgroup);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_excl, false, trace_Group_excl, (rl_arg group, rl_arg n, rl_arg ranks, rl_arg newgroup), (group, n, ranks, newgroup, &entry))

RL_WRAPPER trace_Group_range_excl(rl_arg group, rl_arg n, rl_arg ranges, rl_arg newgroup, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg n, rl_arg ranges, rl_arg newgroup) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newgroup", newgroup);
    rl_check_group(&call, group);
    rl_proceed_silently(&call);
  }
  int error = real(group, n, ranges, newgroup);
  if (error == 0 && rl_mpi.abi) rl_made_group(newgroup);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_range_excl, false, trace_Group_range_excl, (rl_arg group, rl_arg n, rl_arg ranges, rl_arg newgroup), (group, n, ranges, newgroup, &entry))

RL_WRAPPER trace_Group_union(rl_arg group1, rl_arg group2, rl_arg newgroup, struct rl_entry *entry) {
  int (*real)(rl_arg group1, rl_arg group2, rl_arg newgroup) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newgroup", newgroup);
    rl_check_group(&call, group1);
    rl_check_group(&call, group2);
    rl_proceed_silently(&call);
  }
  int error = real(group1, group2, newgroup);
  if (error == 0 && rl_mpi.abi) rl_made_group(newgroup);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_union, false, trace_Group_union, (rl_arg group1, rl_arg group2, rl_arg newgroup), (group1, group2, newgroup, &entry))

RL_WRAPPER trace_Group_intersection(rl_arg group1, rl_arg group2, rl_arg newgroup, struct rl_entry *entry) {
  int (*real)(rl_arg group1, rl_arg group2, rl_arg newgroup) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newgroup", newgroup);
    rl_check_group(&call, group1);
    rl_check_group(&call, group2);
    rl_proceed_silently(&call);
  }
  int error = real(group1, group2, newgroup);
  if (error == 0 && rl_mpi.abi) rl_made_group(newgroup);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_intersection, false, trace_Group_intersection, (rl_arg group1, rl_arg group2, rl_arg newgroup), (group1, group2, newgroup, &entry))

RL_WRAPPER trace_Group_difference(rl_arg group1, rl_arg group2, rl_arg newgroup, struct rl_entry *entry) {
  int (*real)(rl_arg group1, rl_arg group2, rl_arg newgroup) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newgroup", newgroup);
    rl_check_group(&call, group1);
    rl_check_group(&call, group2);
    rl_proceed_silently(&call);
  }
  int error = real(group1, group2, newgroup);
  if (error == 0 && rl_mpi.abi) rl_made_group(newgroup);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_difference, false, trace_Group_difference, (rl_arg group1, rl_arg group2, rl_arg newgroup), (group1, group2, newgroup, &entry))

RL_WRAPPER trace_Group_size(rl_arg group, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg size) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_group(&call, group);
    rl_check_pointer(&call, "size", size);
    rl_proceed_silently(&call);
  }
  int error = real(group, size);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_size, false, trace_Group_size, (rl_arg group, rl_arg size), (group, size, &entry))

RL_WRAPPER trace_Group_rank(rl_arg group, rl_arg rank, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg rank) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_group(&call, group);
    rl_check_pointer(&call, "rank", rank);
    rl_proceed_silently(&call);
  }
  int error = real(group, rank);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_rank, false, trace_Group_rank, (rl_arg group, rl_arg rank), (group, rank, &entry))

RL_WRAPPER trace_Group_free(rl_arg group, struct rl_entry *entry) {
  int (*real)(rl_arg group) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "group", group);
    if (group) rl_check_group(&call, rl_handle_at(group, 0));
    rl_proceed_silently(&call);
  }
  if (rl_mpi.abi) rl_will_free_group(group);
  int error = real(group);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Group_free, false, trace_Group_free, (rl_arg group), (group, &entry))

RL_WRAPPER trace_Op_create(rl_arg user_fn, rl_arg commute, rl_arg op, struct rl_entry *entry) {
  int (*real)(rl_arg user_fn, rl_arg commute, rl_arg op) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "user_fn", user_fn);
    rl_check_pointer(&call, "op", op);
    rl_proceed_silently(&call);
  }
  int error = real(user_fn, commute, op);
  if (error == 0 && rl_mpi.abi) rl_set_operator_life(op, RL_ALIVE);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Op_create, false, trace_Op_create, (rl_arg user_fn, rl_arg commute, rl_arg op), (user_fn, commute, op, &entry))
RL_EXPORT_CALL(Op_create_c, true, trace_Op_create, (rl_arg user_fn, rl_arg commute, rl_arg op), (user_fn, commute, op, &entry))

RL_WRAPPER trace_Op_free(rl_arg op, struct rl_entry *entry) {
  int (*real)(rl_arg op) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "op", op);
    rl_proceed_silently(&call);
  }
  if (rl_mpi.abi) rl_set_operator_life(op, RL_FREED);
  int error = real(op);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Op_free, false, trace_Op_free, (rl_arg op), (op, &entry))

/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_Comm_dup(rl_arg comm, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, newcomm))) {
    rl_duplicated(&call, RL_COMM_OBJECT, newcomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_dup, false, trace_Comm_dup, (rl_arg comm, rl_arg newcomm), (comm, newcomm, &entry))

RL_WRAPPER trace_Comm_dup_with_info(rl_arg comm, rl_arg info, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg info, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, info, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, info, newcomm))) {
    rl_duplicated(&call, RL_COMM_OBJECT, newcomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_dup_with_info, false, trace_Comm_dup_with_info, (rl_arg comm, rl_arg info, rl_arg newcomm), (comm, info, newcomm, &entry))

RL_WRAPPER trace_Comm_idup(rl_arg comm, rl_arg newcomm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg newcomm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, newcomm, request);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_check_pointer(&call, "request", request);
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, newcomm, request))) {
    rl_duplicated(&call, RL_COMM_OBJECT, newcomm);
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_idup, false, trace_Comm_idup, (rl_arg comm, rl_arg newcomm, rl_arg request), (comm, newcomm, request, &entry))

RL_WRAPPER trace_Comm_idup_with_info(rl_arg comm, rl_arg info, rl_arg newcomm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg info, rl_arg newcomm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, info, newcomm, request);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_check_pointer(&call, "request", request);
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, info, newcomm, request))) {
    rl_duplicated(&call, RL_COMM_OBJECT, newcomm);
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_idup_with_info, false, trace_Comm_idup_with_info, (rl_arg comm, rl_arg info, rl_arg newcomm, rl_arg request), (comm, info, newcomm, request, &entry))

RL_WRAPPER trace_Comm_create(rl_arg comm, rl_arg group, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg group, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, group, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_will_derive(&call, comm);
  rl_check_group(&call, group);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, group, newcomm))) {
    rl_derived(&call, newcomm, RL_NO_TOPOLOGY);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_create, false, trace_Comm_create, (rl_arg comm, rl_arg group, rl_arg newcomm), (comm, group, newcomm, &entry))

RL_WRAPPER trace_Comm_split(rl_arg comm, rl_arg color, rl_arg key, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg color, rl_arg key, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, color, key, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_will_derive(&call, comm);
  rl_check_color(&call, color);
  rl_note_number(&call, "color", (int)color);
  rl_note_number(&call, "key", (int)key);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, color, key, newcomm))) {
    rl_derived(&call, newcomm, RL_NO_TOPOLOGY);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_split, false, trace_Comm_split, (rl_arg comm, rl_arg color, rl_arg key, rl_arg newcomm), (comm, color, key, newcomm, &entry))

RL_WRAPPER trace_Comm_split_type(rl_arg comm, rl_arg split_type, rl_arg key, rl_arg info, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg split_type, rl_arg key, rl_arg info, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, split_type, key, info, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_will_derive(&call, comm);
  rl_note_number(&call, "split_type", (int)split_type);
  rl_note_number(&call, "key", (int)key);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, split_type, key, info, newcomm))) {
    rl_derived(&call, newcomm, RL_NO_TOPOLOGY);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_split_type, false, trace_Comm_split_type, (rl_arg comm, rl_arg split_type, rl_arg key, rl_arg info, rl_arg newcomm), (comm, split_type, key, info, newcomm, &entry))

RL_WRAPPER trace_Intercomm_merge(rl_arg intercomm, rl_arg high, rl_arg newintracomm, struct rl_entry *entry) {
  int (*real)(rl_arg intercomm, rl_arg high, rl_arg newintracomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(intercomm, high, newintracomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newintracomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newintracomm", newintracomm);
  rl_will_derive(&call, intercomm);
  rl_note_number(&call, "high", (int)high);
  rl_proceed(&call);
  if (rl_returned(&call, real(intercomm, high, newintracomm))) {
    rl_derived(&call, newintracomm, RL_NO_TOPOLOGY);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Intercomm_merge, false, trace_Intercomm_merge, (rl_arg intercomm, rl_arg high, rl_arg newintracomm), (intercomm, high, newintracomm, &entry))

RL_WRAPPER trace_Cart_create(rl_arg comm_old, rl_arg ndims, rl_arg dims, rl_arg periods, rl_arg reorder, rl_arg comm_cart, struct rl_entry *entry) {
  int (*real)(rl_arg comm_old, rl_arg ndims, rl_arg dims, rl_arg periods, rl_arg reorder, rl_arg comm_cart) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm_old, ndims, dims, periods, reorder, comm_cart);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, comm_cart, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "comm_cart", comm_cart);
  rl_will_derive(&call, comm_old);
  rl_check_grid(&call, ndims, dims);
  rl_note_numbers(&call, "dims", (int)ndims, dims);
  rl_note_numbers(&call, "periods", (int)ndims, periods);
  rl_note_number(&call, "reorder", (int)reorder);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm_old, ndims, dims, periods, reorder, comm_cart))) {
    rl_derived(&call, comm_cart, RL_CARTESIAN);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Cart_create, false, trace_Cart_create, (rl_arg comm_old, rl_arg ndims, rl_arg dims, rl_arg periods, rl_arg reorder, rl_arg comm_cart), (comm_old, ndims, dims, periods, reorder, comm_cart, &entry))

RL_WRAPPER trace_Cart_sub(rl_arg comm, rl_arg remain_dims, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg remain_dims, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, remain_dims, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_will_derive(&call, comm);
  rl_note_numbers(&call, "remain_dims", (int)rl_cartesian_dimensions(&call, comm), remain_dims);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, remain_dims, newcomm))) {
    rl_derived(&call, newcomm, RL_CARTESIAN);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Cart_sub, false, trace_Cart_sub, (rl_arg comm, rl_arg remain_dims, rl_arg newcomm), (comm, remain_dims, newcomm, &entry))

RL_WRAPPER trace_Graph_create(rl_arg comm_old, rl_arg nnodes, rl_arg index, rl_arg edges, rl_arg reorder, rl_arg comm_graph, struct rl_entry *entry) {
  int (*real)(rl_arg comm_old, rl_arg nnodes, rl_arg index, rl_arg edges, rl_arg reorder, rl_arg comm_graph) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm_old, nnodes, index, edges, reorder, comm_graph);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, comm_graph, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_will_derive(&call, comm_old);
  rl_note_number(&call, "nnodes", (int)nnodes);
  rl_note_numbers(&call, "index", (int)nnodes, index);
  rl_note_number(&call, "reorder", (int)reorder);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm_old, nnodes, index, edges, reorder, comm_graph))) {
    rl_derived(&call, comm_graph, RL_GRAPH);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Graph_create, false, trace_Graph_create, (rl_arg comm_old, rl_arg nnodes, rl_arg index, rl_arg edges, rl_arg reorder, rl_arg comm_graph), (comm_old, nnodes, index, edges, reorder, comm_graph, &entry))

RL_WRAPPER trace_Dist_graph_create(rl_arg comm_old, rl_arg n, rl_arg sources, rl_arg degrees, rl_arg destinations, rl_arg weights, rl_arg info, rl_arg reorder, rl_arg comm_dist_graph, struct rl_entry *entry) {
  int (*real)(rl_arg comm_old, rl_arg n, rl_arg sources, rl_arg degrees, rl_arg destinations, rl_arg weights, rl_arg info, rl_arg reorder, rl_arg comm_dist_graph) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm_old, n, sources, degrees, destinations, weights, info, reorder, comm_dist_graph);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, comm_dist_graph, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_will_derive(&call, comm_old);
  rl_note_numbers(&call, "sources", (int)n, sources);
  rl_note_numbers(&call, "degrees", (int)n, degrees);
  rl_note_number(&call, "reorder", (int)reorder);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm_old, n, sources, degrees, destinations, weights, info, reorder, comm_dist_graph))) {
    rl_derived(&call, comm_dist_graph, RL_DISTRIBUTED_GRAPH);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Dist_graph_create, false, trace_Dist_graph_create, (rl_arg comm_old, rl_arg n, rl_arg sources, rl_arg degrees, rl_arg destinations, rl_arg weights, rl_arg info, rl_arg reorder, rl_arg comm_dist_graph), (comm_old, n, sources, degrees, destinations, weights, info, reorder, comm_dist_graph, &entry))

RL_WRAPPER trace_Dist_graph_create_adjacent(rl_arg comm_old, rl_arg indegree, rl_arg sources, rl_arg sourceweights, rl_arg outdegree, rl_arg destinations, rl_arg destweights, rl_arg info, rl_arg reorder, rl_arg comm_dist_graph, struct rl_entry *entry) {
  int (*real)(rl_arg comm_old, rl_arg indegree, rl_arg sources, rl_arg sourceweights, rl_arg outdegree, rl_arg destinations, rl_arg destweights, rl_arg info, rl_arg reorder, rl_arg comm_dist_graph) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm_old, indegree, sources, sourceweights, outdegree, destinations, destweights, info, reorder, comm_dist_graph);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, comm_dist_graph, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_will_derive(&call, comm_old);
  rl_note_numbers(&call, "sources", (int)indegree, sources);
  rl_note_numbers(&call, "destinations", (int)outdegree, destinations);
  rl_note_number(&call, "reorder", (int)reorder);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm_old, indegree, sources, sourceweights, outdegree, destinations, destweights, info, reorder, comm_dist_graph))) {
    rl_derived(&call, comm_dist_graph, RL_DISTRIBUTED_GRAPH);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Dist_graph_create_adjacent, false, trace_Dist_graph_create_adjacent, (rl_arg comm_old, rl_arg indegree, rl_arg sources, rl_arg sourceweights, rl_arg outdegree, rl_arg destinations, rl_arg destweights, rl_arg info, rl_arg reorder, rl_arg comm_dist_graph), (comm_old, indegree, sources, sourceweights, outdegree, destinations, destweights, info, reorder, comm_dist_graph, &entry))

RL_WRAPPER trace_Comm_create_group(rl_arg comm, rl_arg group, rl_arg tag, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg group, rl_arg tag, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(comm, group, tag, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_will_create_from_group(&call, group);
  rl_note_number(&call, "tag", (int)tag);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, group, tag, newcomm))) {
    rl_created_from_group(&call, newcomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_create_group, false, trace_Comm_create_group, (rl_arg comm, rl_arg group, rl_arg tag, rl_arg newcomm), (comm, group, tag, newcomm, &entry))

RL_WRAPPER trace_Comm_create_from_group(rl_arg group, rl_arg stringtag, rl_arg info, rl_arg errhandler, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg stringtag, rl_arg info, rl_arg errhandler, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(group, stringtag, info, errhandler, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_will_create_from_group(&call, group);
  rl_note_text(&call, "stringtag", stringtag);
  rl_proceed(&call);
  if (rl_returned(&call, real(group, stringtag, info, errhandler, newcomm))) {
    rl_created_from_group(&call, newcomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_create_from_group, false, trace_Comm_create_from_group, (rl_arg group, rl_arg stringtag, rl_arg info, rl_arg errhandler, rl_arg newcomm), (group, stringtag, info, errhandler, newcomm, &entry))

RL_WRAPPER trace_Intercomm_create(rl_arg local_comm, rl_arg local_leader, rl_arg peer_comm, rl_arg remote_leader, rl_arg tag, rl_arg newintercomm, struct rl_entry *entry) {
  int (*real)(rl_arg local_comm, rl_arg local_leader, rl_arg peer_comm, rl_arg remote_leader, rl_arg tag, rl_arg newintercomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(local_comm, local_leader, peer_comm, remote_leader, tag, newintercomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newintercomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newintercomm", newintercomm);
  rl_join(&call, rl_communicator(&call, local_comm).id);
  rl_note_number(&call, "local_leader", (int)local_leader);
  rl_note_number(&call, "remote_leader", (int)remote_leader);
  rl_note_number(&call, "tag", (int)tag);
  rl_proceed(&call);
  if (rl_returned(&call, real(local_comm, local_leader, peer_comm, remote_leader, tag, newintercomm))) {
    rl_joined(&call, newintercomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Intercomm_create, false, trace_Intercomm_create, (rl_arg local_comm, rl_arg local_leader, rl_arg peer_comm, rl_arg remote_leader, rl_arg tag, rl_arg newintercomm), (local_comm, local_leader, peer_comm, remote_leader, tag, newintercomm, &entry))

RL_WRAPPER trace_Intercomm_create_from_groups(rl_arg local_group, rl_arg local_leader, rl_arg remote_group, rl_arg remote_leader, rl_arg stringtag, rl_arg info, rl_arg errhandler, rl_arg newintercomm, struct rl_entry *entry) {
  int (*real)(rl_arg local_group, rl_arg local_leader, rl_arg remote_group, rl_arg remote_leader, rl_arg stringtag, rl_arg info, rl_arg errhandler, rl_arg newintercomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(local_group, local_leader, remote_group, remote_leader, stringtag, info, errhandler, newintercomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newintercomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newintercomm", newintercomm);
  rl_note_text(&call, "stringtag", stringtag);
  rl_proceed(&call);
  if (rl_returned(&call, real(local_group, local_leader, remote_group, remote_leader, stringtag, info, errhandler, newintercomm))) {
    rl_joined(&call, newintercomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Intercomm_create_from_groups, false, trace_Intercomm_create_from_groups, (rl_arg local_group, rl_arg local_leader, rl_arg remote_group, rl_arg remote_leader, rl_arg stringtag, rl_arg info, rl_arg errhandler, rl_arg newintercomm), (local_group, local_leader, remote_group, remote_leader, stringtag, info, errhandler, newintercomm, &entry))

RL_WRAPPER trace_Comm_spawn(rl_arg command, rl_arg argv, rl_arg maxprocs, rl_arg info, rl_arg root, rl_arg comm, rl_arg intercomm, rl_arg array_of_errcodes, struct rl_entry *entry) {
  int (*real)(rl_arg command, rl_arg argv, rl_arg maxprocs, rl_arg info, rl_arg root, rl_arg comm, rl_arg intercomm, rl_arg array_of_errcodes) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(command, argv, maxprocs, info, root, comm, intercomm, array_of_errcodes);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, intercomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_join(&call, rl_communicator(&call, comm).id);
  rl_proceed(&call);
  if (rl_returned(&call, real(command, argv, maxprocs, info, root, comm, intercomm, array_of_errcodes))) {
    rl_joined(&call, intercomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_spawn, false, trace_Comm_spawn, (rl_arg command, rl_arg argv, rl_arg maxprocs, rl_arg info, rl_arg root, rl_arg comm, rl_arg intercomm, rl_arg array_of_errcodes), (command, argv, maxprocs, info, root, comm, intercomm, array_of_errcodes, &entry))

RL_WRAPPER trace_Comm_spawn_multiple(rl_arg count, rl_arg array_of_commands, rl_arg array_of_argv, rl_arg array_of_maxprocs, rl_arg array_of_info, rl_arg root, rl_arg comm, rl_arg intercomm, rl_arg array_of_errcodes, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_commands, rl_arg array_of_argv, rl_arg array_of_maxprocs, rl_arg array_of_info, rl_arg root, rl_arg comm, rl_arg intercomm, rl_arg array_of_errcodes) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(count, array_of_commands, array_of_argv, array_of_maxprocs, array_of_info, root, comm, intercomm, array_of_errcodes);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, intercomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_join(&call, rl_communicator(&call, comm).id);
  rl_proceed(&call);
  if (rl_returned(&call, real(count, array_of_commands, array_of_argv, array_of_maxprocs, array_of_info, root, comm, intercomm, array_of_errcodes))) {
    rl_joined(&call, intercomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_spawn_multiple, false, trace_Comm_spawn_multiple, (rl_arg count, rl_arg array_of_commands, rl_arg array_of_argv, rl_arg array_of_maxprocs, rl_arg array_of_info, rl_arg root, rl_arg comm, rl_arg intercomm, rl_arg array_of_errcodes), (count, array_of_commands, array_of_argv, array_of_maxprocs, array_of_info, root, comm, intercomm, array_of_errcodes, &entry))

RL_WRAPPER trace_Comm_accept(rl_arg port_name, rl_arg info, rl_arg root, rl_arg comm, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg port_name, rl_arg info, rl_arg root, rl_arg comm, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(port_name, info, root, comm, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_join(&call, rl_communicator(&call, comm).id);
  rl_proceed(&call);
  if (rl_returned(&call, real(port_name, info, root, comm, newcomm))) {
    rl_joined(&call, newcomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_accept, false, trace_Comm_accept, (rl_arg port_name, rl_arg info, rl_arg root, rl_arg comm, rl_arg newcomm), (port_name, info, root, comm, newcomm, &entry))

RL_WRAPPER trace_Comm_connect(rl_arg port_name, rl_arg info, rl_arg root, rl_arg comm, rl_arg newcomm, struct rl_entry *entry) {
  int (*real)(rl_arg port_name, rl_arg info, rl_arg root, rl_arg comm, rl_arg newcomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(port_name, info, root, comm, newcomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, newcomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "newcomm", newcomm);
  rl_join(&call, rl_communicator(&call, comm).id);
  rl_proceed(&call);
  if (rl_returned(&call, real(port_name, info, root, comm, newcomm))) {
    rl_joined(&call, newcomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_connect, false, trace_Comm_connect, (rl_arg port_name, rl_arg info, rl_arg root, rl_arg comm, rl_arg newcomm), (port_name, info, root, comm, newcomm, &entry))

RL_WRAPPER trace_Comm_join(rl_arg fd, rl_arg intercomm, struct rl_entry *entry) {
  int (*real)(rl_arg fd, rl_arg intercomm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(fd, intercomm);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, intercomm, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_proceed(&call);
  if (rl_returned(&call, real(fd, intercomm))) {
    rl_joined(&call, intercomm);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_join, false, trace_Comm_join, (rl_arg fd, rl_arg intercomm), (fd, intercomm, &entry))

RL_WRAPPER trace_Comm_free(rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, comm, RL_FREED);
    int error = real(comm);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "comm", comm);
  rl_will_free(&call, comm);
  rl_proceed(&call);
  rl_returned(&call, real(comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_free, false, trace_Comm_free, (rl_arg comm), (comm, &entry))

RL_WRAPPER trace_Comm_disconnect(rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_set_life(RL_COMM_OBJECT, comm, RL_FREED);
    int error = real(comm);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "comm", comm);
  if (comm) rl_join(&call, rl_communicator(&call, rl_handle_at(comm, 0)).id);
  rl_will_free(&call, comm);
  rl_proceed(&call);
  rl_returned(&call, real(comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_disconnect, false, trace_Comm_disconnect, (rl_arg comm), (comm, &entry))

RL_WRAPPER trace_Comm_set_name(rl_arg comm, rl_arg comm_name, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg comm_name) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(comm, comm_name);
  rl_check_active(&call);
  rl_name_communicator(&call, comm, comm_name);
  rl_proceed(&call);
  rl_returned(&call, real(comm, comm_name));
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_set_name, false, trace_Comm_set_name, (rl_arg comm, rl_arg comm_name), (comm, comm_name, &entry))

/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_Win_create(rl_arg base, rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg base, rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(base, size, disp_unit, info, comm, win);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_WINDOW_OBJECT, win, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_will_derive(&call, comm);
  rl_check_pointer(&call, "win", win);
  rl_note_number(&call, "size", (int64_t)size);
  rl_check_count(&call, "size", (int64_t)size);
  rl_check_count(&call, "disp_unit", rl_count(&call, disp_unit));
  rl_proceed(&call);
  if (rl_returned(&call, real(base, size, disp_unit, info, comm, win))) {
    rl_duplicated(&call, RL_WINDOW_OBJECT, win);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_create, false, trace_Win_create, (rl_arg base, rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg win), (base, size, disp_unit, info, comm, win, &entry))
RL_EXPORT_CALL(Win_create_c, true, trace_Win_create, (rl_arg base, rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg win), (base, size, disp_unit, info, comm, win, &entry))

RL_WRAPPER trace_Win_allocate(rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg baseptr, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg baseptr, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(size, disp_unit, info, comm, baseptr, win);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_WINDOW_OBJECT, win, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_will_derive(&call, comm);
  rl_check_pointer(&call, "win", win);
  rl_note_number(&call, "size", (int64_t)size);
  rl_check_count(&call, "size", (int64_t)size);
  rl_check_count(&call, "disp_unit", rl_count(&call, disp_unit));
  rl_proceed(&call);
  if (rl_returned(&call, real(size, disp_unit, info, comm, baseptr, win))) {
    rl_duplicated(&call, RL_WINDOW_OBJECT, win);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_allocate, false, trace_Win_allocate, (rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg baseptr, rl_arg win), (size, disp_unit, info, comm, baseptr, win, &entry))
RL_EXPORT_CALL(Win_allocate_c, true, trace_Win_allocate, (rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg baseptr, rl_arg win), (size, disp_unit, info, comm, baseptr, win, &entry))

RL_WRAPPER trace_Win_allocate_shared(rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg baseptr, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg baseptr, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(size, disp_unit, info, comm, baseptr, win);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_WINDOW_OBJECT, win, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_will_derive(&call, comm);
  rl_check_pointer(&call, "win", win);
  rl_note_number(&call, "size", (int64_t)size);
  rl_check_count(&call, "size", (int64_t)size);
  rl_check_count(&call, "disp_unit", rl_count(&call, disp_unit));
  rl_proceed(&call);
  if (rl_returned(&call, real(size, disp_unit, info, comm, baseptr, win))) {
    rl_duplicated(&call, RL_WINDOW_OBJECT, win);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_allocate_shared, false, trace_Win_allocate_shared, (rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg baseptr, rl_arg win), (size, disp_unit, info, comm, baseptr, win, &entry))
RL_EXPORT_CALL(Win_allocate_shared_c, true, trace_Win_allocate_shared, (rl_arg size, rl_arg disp_unit, rl_arg info, rl_arg comm, rl_arg baseptr, rl_arg win), (size, disp_unit, info, comm, baseptr, win, &entry))

RL_WRAPPER trace_Win_create_dynamic(rl_arg info, rl_arg comm, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg info, rl_arg comm, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(info, comm, win);
    if (error == 0 && rl_mpi.abi) rl_set_life(RL_WINDOW_OBJECT, win, RL_ALIVE);
    return error;
  }
  rl_check_active(&call);
  rl_will_derive(&call, comm);
  rl_check_pointer(&call, "win", win);
  rl_proceed(&call);
  if (rl_returned(&call, real(info, comm, win))) {
    rl_duplicated(&call, RL_WINDOW_OBJECT, win);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_create_dynamic, false, trace_Win_create_dynamic, (rl_arg info, rl_arg comm, rl_arg win), (info, comm, win, &entry))

RL_WRAPPER trace_Win_free(rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win);
  rl_check_active(&call);
  rl_check_pointer(&call, "win", win);
  rl_will_free_window(&call, win);
  rl_proceed(&call);
  rl_returned(&call, real(win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_free, false, trace_Win_free, (rl_arg win), (win, &entry))

RL_WRAPPER trace_Win_attach(rl_arg win, rl_arg base, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg win, rl_arg base, rl_arg size) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win, base, size);
  rl_check_active(&call);
  rl_proceed(&call);
  rl_returned(&call, real(win, base, size));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_attach, false, trace_Win_attach, (rl_arg win, rl_arg base, rl_arg size), (win, base, size, &entry))

RL_WRAPPER trace_Win_detach(rl_arg win, rl_arg base, struct rl_entry *entry) {
  int (*real)(rl_arg win, rl_arg base) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win, base);
  rl_check_active(&call);
  rl_proceed(&call);
  rl_returned(&call, real(win, base));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_detach, false, trace_Win_detach, (rl_arg win, rl_arg base), (win, base, &entry))

RL_WRAPPER trace_Put(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win);
  rl_check_active(&call);
  rl_target(&call, win, target_rank, RL_WRITES, rl_transfer_bytes(&call, RL_WRITES, rl_data(&call, RL_ORIGIN_NAMES, origin_addr, rl_count(&call, origin_count), origin_datatype), rl_data(&call, RL_TARGET_NAMES, RL_SOME_BUFFER, rl_count(&call, target_count), target_datatype)));
  rl_proceed(&call);
  rl_returned(&call, real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Put, false, trace_Put, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, &entry))
RL_EXPORT_CALL(Put_c, true, trace_Put, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, &entry))

RL_WRAPPER trace_Rput(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_target(&call, win, target_rank, RL_WRITES, rl_transfer_bytes(&call, RL_WRITES, rl_data(&call, RL_ORIGIN_NAMES, origin_addr, rl_count(&call, origin_count), origin_datatype), rl_data(&call, RL_TARGET_NAMES, RL_SOME_BUFFER, rl_count(&call, target_count), target_datatype)));
  rl_proceed(&call);
  if (rl_returned(&call, real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Rput, false, trace_Rput, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, rl_arg request), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request, &entry))
RL_EXPORT_CALL(Rput_c, true, trace_Rput, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, rl_arg request), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request, &entry))

RL_WRAPPER trace_Get(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win);
  rl_check_active(&call);
  rl_target(&call, win, target_rank, RL_READS, rl_transfer_bytes(&call, RL_READS, rl_data(&call, RL_ORIGIN_NAMES, origin_addr, rl_count(&call, origin_count), origin_datatype), rl_data(&call, RL_TARGET_NAMES, RL_SOME_BUFFER, rl_count(&call, target_count), target_datatype)));
  rl_proceed(&call);
  rl_returned(&call, real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Get, false, trace_Get, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, &entry))
RL_EXPORT_CALL(Get_c, true, trace_Get, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, &entry))

RL_WRAPPER trace_Rget(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_target(&call, win, target_rank, RL_READS, rl_transfer_bytes(&call, RL_READS, rl_data(&call, RL_ORIGIN_NAMES, origin_addr, rl_count(&call, origin_count), origin_datatype), rl_data(&call, RL_TARGET_NAMES, RL_SOME_BUFFER, rl_count(&call, target_count), target_datatype)));
  rl_proceed(&call);
  if (rl_returned(&call, real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Rget, false, trace_Rget, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, rl_arg request), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request, &entry))
RL_EXPORT_CALL(Rget_c, true, trace_Rget, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg win, rl_arg request), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request, &entry))

RL_WRAPPER trace_Accumulate(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win);
  rl_check_active(&call);
  rl_target(&call, win, target_rank, RL_WRITES, rl_transfer_bytes(&call, RL_WRITES, rl_data(&call, RL_ORIGIN_NAMES, origin_addr, rl_count(&call, origin_count), origin_datatype), rl_data(&call, RL_TARGET_NAMES, RL_SOME_BUFFER, rl_count(&call, target_count), target_datatype)));
  rl_operator(&call, op, target_datatype, true);
  rl_proceed(&call);
  rl_returned(&call, real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Accumulate, false, trace_Accumulate, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win, &entry))
RL_EXPORT_CALL(Accumulate_c, true, trace_Accumulate, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win, &entry))

RL_WRAPPER trace_Raccumulate(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_target(&call, win, target_rank, RL_WRITES, rl_transfer_bytes(&call, RL_WRITES, rl_data(&call, RL_ORIGIN_NAMES, origin_addr, rl_count(&call, origin_count), origin_datatype), rl_data(&call, RL_TARGET_NAMES, RL_SOME_BUFFER, rl_count(&call, target_count), target_datatype)));
  rl_operator(&call, op, target_datatype, true);
  rl_proceed(&call);
  if (rl_returned(&call, real(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Raccumulate, false, trace_Raccumulate, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, rl_arg request), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request, &entry))
RL_EXPORT_CALL(Raccumulate_c, true, trace_Raccumulate, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, rl_arg request), (origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request, &entry))

RL_WRAPPER trace_Get_accumulate(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg result_addr, rl_arg result_count, rl_arg result_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg result_addr, rl_arg result_count, rl_arg result_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win);
  rl_check_active(&call);
  rl_target(&call, win, target_rank, RL_READS, rl_transfer_bytes(&call, RL_READS, rl_data(&call, RL_RESULT_NAMES, result_addr, rl_count(&call, result_count), result_datatype), rl_data(&call, RL_TARGET_NAMES, RL_SOME_BUFFER, rl_count(&call, target_count), target_datatype)));
  rl_operator(&call, op, target_datatype, true);
  rl_proceed(&call);
  rl_returned(&call, real(origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Get_accumulate, false, trace_Get_accumulate, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg result_addr, rl_arg result_count, rl_arg result_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win), (origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win, &entry))
RL_EXPORT_CALL(Get_accumulate_c, true, trace_Get_accumulate, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg result_addr, rl_arg result_count, rl_arg result_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win), (origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win, &entry))

RL_WRAPPER trace_Rget_accumulate(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg result_addr, rl_arg result_count, rl_arg result_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg result_addr, rl_arg result_count, rl_arg result_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_target(&call, win, target_rank, RL_READS, rl_transfer_bytes(&call, RL_READS, rl_data(&call, RL_RESULT_NAMES, result_addr, rl_count(&call, result_count), result_datatype), rl_data(&call, RL_TARGET_NAMES, RL_SOME_BUFFER, rl_count(&call, target_count), target_datatype)));
  rl_operator(&call, op, target_datatype, true);
  rl_proceed(&call);
  if (rl_returned(&call, real(origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Rget_accumulate, false, trace_Rget_accumulate, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg result_addr, rl_arg result_count, rl_arg result_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, rl_arg request), (origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request, &entry))
RL_EXPORT_CALL(Rget_accumulate_c, true, trace_Rget_accumulate, (rl_arg origin_addr, rl_arg origin_count, rl_arg origin_datatype, rl_arg result_addr, rl_arg result_count, rl_arg result_datatype, rl_arg target_rank, rl_arg target_disp, rl_arg target_count, rl_arg target_datatype, rl_arg op, rl_arg win, rl_arg request), (origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request, &entry))

RL_WRAPPER trace_Fetch_and_op(rl_arg origin_addr, rl_arg result_addr, rl_arg datatype, rl_arg target_rank, rl_arg target_disp, rl_arg op, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg result_addr, rl_arg datatype, rl_arg target_rank, rl_arg target_disp, rl_arg op, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, result_addr, datatype, target_rank, target_disp, op, win);
  rl_check_active(&call);
  rl_target(&call, win, target_rank, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, result_addr, 1, datatype).bytes);
  rl_proceed(&call);
  rl_returned(&call, real(origin_addr, result_addr, datatype, target_rank, target_disp, op, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Fetch_and_op, false, trace_Fetch_and_op, (rl_arg origin_addr, rl_arg result_addr, rl_arg datatype, rl_arg target_rank, rl_arg target_disp, rl_arg op, rl_arg win), (origin_addr, result_addr, datatype, target_rank, target_disp, op, win, &entry))

RL_WRAPPER trace_Compare_and_swap(rl_arg origin_addr, rl_arg compare_addr, rl_arg result_addr, rl_arg datatype, rl_arg target_rank, rl_arg target_disp, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg origin_addr, rl_arg compare_addr, rl_arg result_addr, rl_arg datatype, rl_arg target_rank, rl_arg target_disp, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(origin_addr, compare_addr, result_addr, datatype, target_rank, target_disp, win);
  rl_check_active(&call);
  rl_target(&call, win, target_rank, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, result_addr, 1, datatype).bytes);
  rl_proceed(&call);
  rl_returned(&call, real(origin_addr, compare_addr, result_addr, datatype, target_rank, target_disp, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Compare_and_swap, false, trace_Compare_and_swap, (rl_arg origin_addr, rl_arg compare_addr, rl_arg result_addr, rl_arg datatype, rl_arg target_rank, rl_arg target_disp, rl_arg win), (origin_addr, compare_addr, result_addr, datatype, target_rank, target_disp, win, &entry))

RL_WRAPPER trace_Win_fence(rl_arg assert, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg assert, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(assert, win);
  rl_check_active(&call);
  rl_epochs(&call, win)->was_fenced = true;
  rl_join_window(&call, win);
  rl_proceed(&call);
  rl_returned(&call, real(assert, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_fence, false, trace_Win_fence, (rl_arg assert, rl_arg win), (assert, win, &entry))

RL_WRAPPER trace_Win_post(rl_arg group, rl_arg assert, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg assert, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(group, assert, win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_check_group(&call, group);
  rl_proceed(&call);
  rl_returned(&call, real(group, assert, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_post, false, trace_Win_post, (rl_arg group, rl_arg assert, rl_arg win), (group, assert, win, &entry))

RL_WRAPPER trace_Win_start(rl_arg group, rl_arg assert, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg group, rl_arg assert, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(group, assert, win);
  rl_check_active(&call);
  rl_count_epoch(&call, &rl_epochs(&call, win)->start_count, 1);
  rl_check_group(&call, group);
  rl_proceed(&call);
  rl_returned(&call, real(group, assert, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_start, false, trace_Win_start, (rl_arg group, rl_arg assert, rl_arg win), (group, assert, win, &entry))

RL_WRAPPER trace_Win_complete(rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win);
  rl_check_active(&call);
  rl_count_epoch(&call, &rl_epochs(&call, win)->start_count, -1);
  rl_proceed(&call);
  rl_returned(&call, real(win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_complete, false, trace_Win_complete, (rl_arg win), (win, &entry))

RL_WRAPPER trace_Win_test(rl_arg win, rl_arg flag, struct rl_entry *entry) {
  int (*real)(rl_arg win, rl_arg flag) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win, flag);
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_epochs(&call, win);
  rl_proceed(&call);
  if (rl_returned(&call, real(win, flag))) {
    rl_note_flag(&call, flag);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_test, false, trace_Win_test, (rl_arg win, rl_arg flag), (win, flag, &entry))

RL_WRAPPER trace_Win_lock(rl_arg lock_type, rl_arg rank, rl_arg assert, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg lock_type, rl_arg rank, rl_arg assert, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(lock_type, rank, assert, win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_check_target(&call, win, rank);
  rl_note_number(&call, "rank", (int)rank);
  rl_count_epoch(&call, &rl_epochs(&call, win)->lock_count, 1);
  rl_proceed(&call);
  rl_returned(&call, real(lock_type, rank, assert, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_lock, false, trace_Win_lock, (rl_arg lock_type, rl_arg rank, rl_arg assert, rl_arg win), (lock_type, rank, assert, win, &entry))

RL_WRAPPER trace_Win_unlock(rl_arg rank, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg rank, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(rank, win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_check_target(&call, win, rank);
  rl_note_number(&call, "rank", (int)rank);
  rl_count_epoch(&call, &rl_epochs(&call, win)->lock_count, -1);
  rl_proceed(&call);
  rl_returned(&call, real(rank, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_unlock, false, trace_Win_unlock, (rl_arg rank, rl_arg win), (rank, win, &entry))

RL_WRAPPER trace_Win_lock_all(rl_arg assert, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg assert, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(assert, win);
  rl_check_active(&call);
  rl_count_epoch(&call, &rl_epochs(&call, win)->lock_count, 1);
  rl_proceed(&call);
  rl_returned(&call, real(assert, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_lock_all, false, trace_Win_lock_all, (rl_arg assert, rl_arg win), (assert, win, &entry))

RL_WRAPPER trace_Win_unlock_all(rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win);
  rl_check_active(&call);
  rl_count_epoch(&call, &rl_epochs(&call, win)->lock_count, -1);
  rl_proceed(&call);
  rl_returned(&call, real(win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_unlock_all, false, trace_Win_unlock_all, (rl_arg win), (win, &entry))

RL_WRAPPER trace_Win_flush(rl_arg rank, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg rank, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(rank, win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_check_target(&call, win, rank);
  rl_note_number(&call, "rank", (int)rank);
  rl_proceed(&call);
  rl_returned(&call, real(rank, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_flush, false, trace_Win_flush, (rl_arg rank, rl_arg win), (rank, win, &entry))

RL_WRAPPER trace_Win_flush_local(rl_arg rank, rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg rank, rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(rank, win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_check_target(&call, win, rank);
  rl_note_number(&call, "rank", (int)rank);
  rl_proceed(&call);
  rl_returned(&call, real(rank, win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_flush_local, false, trace_Win_flush_local, (rl_arg rank, rl_arg win), (rank, win, &entry))

RL_WRAPPER trace_Win_wait(rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_proceed(&call);
  rl_returned(&call, real(win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_wait, false, trace_Win_wait, (rl_arg win), (win, &entry))

RL_WRAPPER trace_Win_flush_all(rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_proceed(&call);
  rl_returned(&call, real(win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_flush_all, false, trace_Win_flush_all, (rl_arg win), (win, &entry))

RL_WRAPPER trace_Win_flush_local_all(rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_proceed(&call);
  rl_returned(&call, real(win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_flush_local_all, false, trace_Win_flush_local_all, (rl_arg win), (win, &entry))

RL_WRAPPER trace_Win_sync(rl_arg win, struct rl_entry *entry) {
  int (*real)(rl_arg win) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(win);
  rl_check_active(&call);
  rl_epochs(&call, win);
  rl_proceed(&call);
  rl_returned(&call, real(win));
  return rl_end(&call);
}
RL_EXPORT_CALL(Win_sync, false, trace_Win_sync, (rl_arg win), (win, &entry))

/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_File_open(rl_arg comm, rl_arg filename, rl_arg amode, rl_arg info, rl_arg fh, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg filename, rl_arg amode, rl_arg info, rl_arg fh) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(comm, filename, amode, info, fh);
  rl_check_active(&call);
  rl_will_derive(&call, comm);
  rl_name_file(&call, filename);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, filename, amode, info, fh))) {
    rl_duplicated(&call, RL_FILE_OBJECT, fh);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_open, false, trace_File_open, (rl_arg comm, rl_arg filename, rl_arg amode, rl_arg info, rl_arg fh), (comm, filename, amode, info, fh, &entry))

RL_WRAPPER trace_File_close(rl_arg fh, struct rl_entry *entry) {
  int (*real)(rl_arg fh) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh);
  rl_check_active(&call);
  if (fh) rl_use_file(&call, *(rl_arg *)fh, RL_NO_TRANSFER, 0);
  if (fh) rl_join_file(&call, *(rl_arg *)fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_close, false, trace_File_close, (rl_arg fh), (fh, &entry))

RL_WRAPPER trace_File_delete(rl_arg filename, rl_arg info, struct rl_entry *entry) {
  int (*real)(rl_arg filename, rl_arg info) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(filename, info);
  rl_check_active(&call);
  rl_name_file(&call, filename);
  rl_proceed(&call);
  rl_returned(&call, real(filename, info));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_delete, false, trace_File_delete, (rl_arg filename, rl_arg info), (filename, info, &entry))

RL_WRAPPER trace_File_get_group(rl_arg fh, rl_arg group, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg group) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(fh, group);
    if (error == 0 && rl_mpi.abi) rl_made_group(group);
    return error;
  }
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, group))) {
    if (call.result == 0) rl_made_group(group);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_group, false, trace_File_get_group, (rl_arg fh, rl_arg group), (fh, group, &entry))

RL_WRAPPER trace_File_get_view(rl_arg fh, rl_arg disp, rl_arg etype, rl_arg filetype, rl_arg datarep, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg disp, rl_arg etype, rl_arg filetype, rl_arg datarep) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    int error = real(fh, disp, etype, filetype, datarep);
    if (error == 0 && rl_mpi.abi) rl_obtained_types(1, etype);
    if (error == 0 && rl_mpi.abi) rl_obtained_types(1, filetype);
    return error;
  }
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, disp, etype, filetype, datarep))) {
    if (call.result == 0) rl_obtained_types(1, etype);
    if (call.result == 0) rl_obtained_types(1, filetype);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_view, false, trace_File_get_view, (rl_arg fh, rl_arg disp, rl_arg etype, rl_arg filetype, rl_arg datarep), (fh, disp, etype, filetype, datarep, &entry))

RL_WRAPPER trace_File_read(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, status))) {
    rl_note_moved(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read, false, trace_File_read, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_read_c, true, trace_File_read, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iread(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iread, false, trace_File_iread, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iread_c, true, trace_File_iread, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_read_all(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, status))) {
    rl_note_moved(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_all, false, trace_File_read_all, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_read_all_c, true, trace_File_read_all, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iread_all(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iread_all, false, trace_File_iread_all, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iread_all_c, true, trace_File_iread_all, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_read_all_begin(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, count, datatype));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_all_begin, false, trace_File_read_all_begin, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype), (fh, buf, count, datatype, &entry))
RL_EXPORT_CALL(File_read_all_begin_c, true, trace_File_read_all_begin, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype), (fh, buf, count, datatype, &entry))

RL_WRAPPER trace_File_read_all_end(rl_arg fh, rl_arg buf, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_all_end, false, trace_File_read_all_end, (rl_arg fh, rl_arg buf, rl_arg status), (fh, buf, status, &entry))

RL_WRAPPER trace_File_read_at(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, offset, buf, count, datatype, status))) {
    rl_note_moved(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_at, false, trace_File_read_at, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, offset, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_read_at_c, true, trace_File_read_at, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, offset, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iread_at(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, offset, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iread_at, false, trace_File_iread_at, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, offset, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iread_at_c, true, trace_File_iread_at, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, offset, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_read_at_all(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_join_file(&call, fh);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, offset, buf, count, datatype, status))) {
    rl_note_moved(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_at_all, false, trace_File_read_at_all, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, offset, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_read_at_all_c, true, trace_File_read_at_all, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, offset, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iread_at_all(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, offset, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iread_at_all, false, trace_File_iread_at_all, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, offset, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iread_at_all_c, true, trace_File_iread_at_all, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, offset, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_read_at_all_begin(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset, buf, count, datatype));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_at_all_begin, false, trace_File_read_at_all_begin, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype), (fh, offset, buf, count, datatype, &entry))
RL_EXPORT_CALL(File_read_at_all_begin_c, true, trace_File_read_at_all_begin, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype), (fh, offset, buf, count, datatype, &entry))

RL_WRAPPER trace_File_read_at_all_end(rl_arg fh, rl_arg buf, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_at_all_end, false, trace_File_read_at_all_end, (rl_arg fh, rl_arg buf, rl_arg status), (fh, buf, status, &entry))

RL_WRAPPER trace_File_read_shared(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, status))) {
    rl_note_moved(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_shared, false, trace_File_read_shared, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_read_shared_c, true, trace_File_read_shared, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iread_shared(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iread_shared, false, trace_File_iread_shared, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iread_shared_c, true, trace_File_iread_shared, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_read_ordered(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, status))) {
    rl_note_moved(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_ordered, false, trace_File_read_ordered, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_read_ordered_c, true, trace_File_read_ordered, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_read_ordered_begin(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_READS, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, count, datatype));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_ordered_begin, false, trace_File_read_ordered_begin, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype), (fh, buf, count, datatype, &entry))
RL_EXPORT_CALL(File_read_ordered_begin_c, true, trace_File_read_ordered_begin, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype), (fh, buf, count, datatype, &entry))

RL_WRAPPER trace_File_read_ordered_end(rl_arg fh, rl_arg buf, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_read_ordered_end, false, trace_File_read_ordered_end, (rl_arg fh, rl_arg buf, rl_arg status), (fh, buf, status, &entry))

RL_WRAPPER trace_File_write(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, count, datatype, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write, false, trace_File_write, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_write_c, true, trace_File_write, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iwrite(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iwrite, false, trace_File_iwrite, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iwrite_c, true, trace_File_iwrite, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_write_all(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, count, datatype, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_all, false, trace_File_write_all, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_write_all_c, true, trace_File_write_all, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iwrite_all(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iwrite_all, false, trace_File_iwrite_all, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iwrite_all_c, true, trace_File_iwrite_all, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_write_all_begin(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, count, datatype));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_all_begin, false, trace_File_write_all_begin, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype), (fh, buf, count, datatype, &entry))
RL_EXPORT_CALL(File_write_all_begin_c, true, trace_File_write_all_begin, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype), (fh, buf, count, datatype, &entry))

RL_WRAPPER trace_File_write_all_end(rl_arg fh, rl_arg buf, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_all_end, false, trace_File_write_all_end, (rl_arg fh, rl_arg buf, rl_arg status), (fh, buf, status, &entry))

RL_WRAPPER trace_File_write_at(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset, buf, count, datatype, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_at, false, trace_File_write_at, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, offset, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_write_at_c, true, trace_File_write_at, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, offset, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iwrite_at(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, offset, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iwrite_at, false, trace_File_iwrite_at, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, offset, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iwrite_at_c, true, trace_File_iwrite_at, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, offset, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_write_at_all(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset, buf, count, datatype, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_at_all, false, trace_File_write_at_all, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, offset, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_write_at_all_c, true, trace_File_write_at_all, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, offset, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iwrite_at_all(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, offset, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iwrite_at_all, false, trace_File_iwrite_at_all, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, offset, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iwrite_at_all_c, true, trace_File_iwrite_at_all, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, offset, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_write_at_all_begin(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, buf, count, datatype);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_note_number(&call, "offset", (int64_t)offset);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset, buf, count, datatype));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_at_all_begin, false, trace_File_write_at_all_begin, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype), (fh, offset, buf, count, datatype, &entry))
RL_EXPORT_CALL(File_write_at_all_begin_c, true, trace_File_write_at_all_begin, (rl_arg fh, rl_arg offset, rl_arg buf, rl_arg count, rl_arg datatype), (fh, offset, buf, count, datatype, &entry))

RL_WRAPPER trace_File_write_at_all_end(rl_arg fh, rl_arg buf, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_at_all_end, false, trace_File_write_at_all_end, (rl_arg fh, rl_arg buf, rl_arg status), (fh, buf, status, &entry))

RL_WRAPPER trace_File_write_shared(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, count, datatype, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_shared, false, trace_File_write_shared, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_write_shared_c, true, trace_File_write_shared, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_iwrite_shared(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_proceed(&call);
  if (rl_returned(&call, real(fh, buf, count, datatype, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(File_iwrite_shared, false, trace_File_iwrite_shared, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))
RL_EXPORT_CALL(File_iwrite_shared_c, true, trace_File_iwrite_shared, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg request), (fh, buf, count, datatype, request, &entry))

RL_WRAPPER trace_File_write_ordered(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, count, datatype, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_ordered, false, trace_File_write_ordered, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))
RL_EXPORT_CALL(File_write_ordered_c, true, trace_File_write_ordered, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, rl_arg status), (fh, buf, count, datatype, status, &entry))

RL_WRAPPER trace_File_write_ordered_begin(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, count, datatype);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_WRITES, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, count, datatype));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_ordered_begin, false, trace_File_write_ordered_begin, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype), (fh, buf, count, datatype, &entry))
RL_EXPORT_CALL(File_write_ordered_begin_c, true, trace_File_write_ordered_begin, (rl_arg fh, rl_arg buf, rl_arg count, rl_arg datatype), (fh, buf, count, datatype, &entry))

RL_WRAPPER trace_File_write_ordered_end(rl_arg fh, rl_arg buf, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg buf, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, buf, status);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, buf, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_write_ordered_end, false, trace_File_write_ordered_end, (rl_arg fh, rl_arg buf, rl_arg status), (fh, buf, status, &entry))

RL_WRAPPER trace_File_set_view(rl_arg fh, rl_arg disp, rl_arg etype, rl_arg filetype, rl_arg datarep, rl_arg info, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg disp, rl_arg etype, rl_arg filetype, rl_arg datarep, rl_arg info) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, disp, etype, filetype, datarep, info);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, disp, etype, filetype, datarep, info));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_set_view, false, trace_File_set_view, (rl_arg fh, rl_arg disp, rl_arg etype, rl_arg filetype, rl_arg datarep, rl_arg info), (fh, disp, etype, filetype, datarep, info, &entry))

RL_WRAPPER trace_File_set_size(rl_arg fh, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg size) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, size);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, size));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_set_size, false, trace_File_set_size, (rl_arg fh, rl_arg size), (fh, size, &entry))

RL_WRAPPER trace_File_preallocate(rl_arg fh, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg size) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, size);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, size));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_preallocate, false, trace_File_preallocate, (rl_arg fh, rl_arg size), (fh, size, &entry))

RL_WRAPPER trace_File_set_info(rl_arg fh, rl_arg info, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg info) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, info);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, info));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_set_info, false, trace_File_set_info, (rl_arg fh, rl_arg info), (fh, info, &entry))

RL_WRAPPER trace_File_set_atomicity(rl_arg fh, rl_arg flag, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg flag) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, flag);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, flag));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_set_atomicity, false, trace_File_set_atomicity, (rl_arg fh, rl_arg flag), (fh, flag, &entry))

RL_WRAPPER trace_File_seek_shared(rl_arg fh, rl_arg offset, rl_arg whence, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg whence) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, whence);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset, whence));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_seek_shared, false, trace_File_seek_shared, (rl_arg fh, rl_arg offset, rl_arg whence), (fh, offset, whence, &entry))

RL_WRAPPER trace_File_sync(rl_arg fh, struct rl_entry *entry) {
  int (*real)(rl_arg fh) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_join_file(&call, fh);
  rl_proceed(&call);
  rl_returned(&call, real(fh));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_sync, false, trace_File_sync, (rl_arg fh), (fh, &entry))

RL_WRAPPER trace_File_seek(rl_arg fh, rl_arg offset, rl_arg whence, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg whence) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, whence);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset, whence));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_seek, false, trace_File_seek, (rl_arg fh, rl_arg offset, rl_arg whence), (fh, offset, whence, &entry))

RL_WRAPPER trace_File_get_size(rl_arg fh, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg size) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, size);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, size));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_size, false, trace_File_get_size, (rl_arg fh, rl_arg size), (fh, size, &entry))

RL_WRAPPER trace_File_get_amode(rl_arg fh, rl_arg amode, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg amode) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, amode);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, amode));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_amode, false, trace_File_get_amode, (rl_arg fh, rl_arg amode), (fh, amode, &entry))

RL_WRAPPER trace_File_get_atomicity(rl_arg fh, rl_arg flag, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg flag) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, flag);
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, flag));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_atomicity, false, trace_File_get_atomicity, (rl_arg fh, rl_arg flag), (fh, flag, &entry))

RL_WRAPPER trace_File_get_byte_offset(rl_arg fh, rl_arg offset, rl_arg disp, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset, rl_arg disp) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset, disp);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset, disp));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_byte_offset, false, trace_File_get_byte_offset, (rl_arg fh, rl_arg offset, rl_arg disp), (fh, offset, disp, &entry))

RL_WRAPPER trace_File_get_info(rl_arg fh, rl_arg info_used, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg info_used) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, info_used);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, info_used));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_info, false, trace_File_get_info, (rl_arg fh, rl_arg info_used), (fh, info_used, &entry))

RL_WRAPPER trace_File_get_position(rl_arg fh, rl_arg offset, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_position, false, trace_File_get_position, (rl_arg fh, rl_arg offset), (fh, offset, &entry))

RL_WRAPPER trace_File_get_position_shared(rl_arg fh, rl_arg offset, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg offset) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, offset);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, offset));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_position_shared, false, trace_File_get_position_shared, (rl_arg fh, rl_arg offset), (fh, offset, &entry))

RL_WRAPPER trace_File_get_type_extent(rl_arg fh, rl_arg datatype, rl_arg extent, struct rl_entry *entry) {
  int (*real)(rl_arg fh, rl_arg datatype, rl_arg extent) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(fh, datatype, extent);
  rl_check_active(&call);
  rl_use_file(&call, fh, RL_NO_TRANSFER, 0);
  rl_proceed(&call);
  rl_returned(&call, real(fh, datatype, extent));
  return rl_end(&call);
}
RL_EXPORT_CALL(File_get_type_extent, false, trace_File_get_type_extent, (rl_arg fh, rl_arg datatype, rl_arg extent), (fh, datatype, extent, &entry))
RL_EXPORT_CALL(File_get_type_extent_c, true, trace_File_get_type_extent, (rl_arg fh, rl_arg datatype, rl_arg extent), (fh, datatype, extent, &entry))

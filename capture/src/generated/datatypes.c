/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_Type_contiguous(rl_arg count, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_contiguous, false, trace_Type_contiguous, (rl_arg count, rl_arg oldtype, rl_arg newtype), (count, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_contiguous_c, true, trace_Type_contiguous, (rl_arg count, rl_arg oldtype, rl_arg newtype), (count, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_vector(rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_count(&call, "blocklength", rl_count(&call, blocklength));
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, blocklength, stride, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_vector, false, trace_Type_vector, (rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype), (count, blocklength, stride, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_vector_c, true, trace_Type_vector, (rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype), (count, blocklength, stride, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_create_hvector(rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_count(&call, "blocklength", rl_count(&call, blocklength));
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, blocklength, stride, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_hvector, false, trace_Type_create_hvector, (rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype), (count, blocklength, stride, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_create_hvector_c, true, trace_Type_create_hvector, (rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype), (count, blocklength, stride, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_hvector(rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_count(&call, "blocklength", rl_count(&call, blocklength));
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, blocklength, stride, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_hvector, false, trace_Type_hvector, (rl_arg count, rl_arg blocklength, rl_arg stride, rl_arg oldtype, rl_arg newtype), (count, blocklength, stride, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_indexed(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_block_lengths(&call, rl_count(&call, count), array_of_blocklengths);
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, array_of_blocklengths, array_of_displacements, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_indexed, false, trace_Type_indexed, (rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, array_of_blocklengths, array_of_displacements, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_indexed_c, true, trace_Type_indexed, (rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, array_of_blocklengths, array_of_displacements, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_create_hindexed(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_block_lengths(&call, rl_count(&call, count), array_of_blocklengths);
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, array_of_blocklengths, array_of_displacements, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_hindexed, false, trace_Type_create_hindexed, (rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, array_of_blocklengths, array_of_displacements, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_create_hindexed_c, true, trace_Type_create_hindexed, (rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, array_of_blocklengths, array_of_displacements, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_hindexed(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_block_lengths(&call, rl_count(&call, count), array_of_blocklengths);
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, array_of_blocklengths, array_of_displacements, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_hindexed, false, trace_Type_hindexed, (rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, array_of_blocklengths, array_of_displacements, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_create_indexed_block(rl_arg count, rl_arg blocklength, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg blocklength, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_count(&call, "blocklength", rl_count(&call, blocklength));
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, blocklength, array_of_displacements, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_indexed_block, false, trace_Type_create_indexed_block, (rl_arg count, rl_arg blocklength, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, blocklength, array_of_displacements, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_create_indexed_block_c, true, trace_Type_create_indexed_block, (rl_arg count, rl_arg blocklength, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, blocklength, array_of_displacements, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_create_hindexed_block(rl_arg count, rl_arg blocklength, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg blocklength, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_count(&call, "blocklength", rl_count(&call, blocklength));
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(count, blocklength, array_of_displacements, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_hindexed_block, false, trace_Type_create_hindexed_block, (rl_arg count, rl_arg blocklength, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, blocklength, array_of_displacements, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_create_hindexed_block_c, true, trace_Type_create_hindexed_block, (rl_arg count, rl_arg blocklength, rl_arg array_of_displacements, rl_arg oldtype, rl_arg newtype), (count, blocklength, array_of_displacements, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_create_subarray(rl_arg ndims, rl_arg array_of_sizes, rl_arg array_of_subsizes, rl_arg array_of_starts, rl_arg order, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg ndims, rl_arg array_of_sizes, rl_arg array_of_subsizes, rl_arg array_of_starts, rl_arg order, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(ndims, array_of_sizes, array_of_subsizes, array_of_starts, order, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_subarray, false, trace_Type_create_subarray, (rl_arg ndims, rl_arg array_of_sizes, rl_arg array_of_subsizes, rl_arg array_of_starts, rl_arg order, rl_arg oldtype, rl_arg newtype), (ndims, array_of_sizes, array_of_subsizes, array_of_starts, order, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_create_subarray_c, true, trace_Type_create_subarray, (rl_arg ndims, rl_arg array_of_sizes, rl_arg array_of_subsizes, rl_arg array_of_starts, rl_arg order, rl_arg oldtype, rl_arg newtype), (ndims, array_of_sizes, array_of_subsizes, array_of_starts, order, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_create_darray(rl_arg size, rl_arg rank, rl_arg ndims, rl_arg array_of_gsizes, rl_arg array_of_distribs, rl_arg array_of_dargs, rl_arg array_of_psizes, rl_arg order, rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg size, rl_arg rank, rl_arg ndims, rl_arg array_of_gsizes, rl_arg array_of_distribs, rl_arg array_of_dargs, rl_arg array_of_psizes, rl_arg order, rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(size, rank, ndims, array_of_gsizes, array_of_distribs, array_of_dargs, array_of_psizes, order, oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_darray, false, trace_Type_create_darray, (rl_arg size, rl_arg rank, rl_arg ndims, rl_arg array_of_gsizes, rl_arg array_of_distribs, rl_arg array_of_dargs, rl_arg array_of_psizes, rl_arg order, rl_arg oldtype, rl_arg newtype), (size, rank, ndims, array_of_gsizes, array_of_distribs, array_of_dargs, array_of_psizes, order, oldtype, newtype, &entry))
RL_EXPORT_CALL(Type_create_darray_c, true, trace_Type_create_darray, (rl_arg size, rl_arg rank, rl_arg ndims, rl_arg array_of_gsizes, rl_arg array_of_distribs, rl_arg array_of_dargs, rl_arg array_of_psizes, rl_arg order, rl_arg oldtype, rl_arg newtype), (size, rank, ndims, array_of_gsizes, array_of_distribs, array_of_dargs, array_of_psizes, order, oldtype, newtype, &entry))

RL_WRAPPER trace_Type_create_resized(rl_arg oldtype, rl_arg lb, rl_arg extent, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg oldtype, rl_arg lb, rl_arg extent, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(oldtype, lb, extent, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_resized, false, trace_Type_create_resized, (rl_arg oldtype, rl_arg lb, rl_arg extent, rl_arg newtype), (oldtype, lb, extent, newtype, &entry))
RL_EXPORT_CALL(Type_create_resized_c, true, trace_Type_create_resized, (rl_arg oldtype, rl_arg lb, rl_arg extent, rl_arg newtype), (oldtype, lb, extent, newtype, &entry))

RL_WRAPPER trace_Type_dup(rl_arg oldtype, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg oldtype, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_type(&call, "oldtype", oldtype);
    rl_proceed_silently(&call);
  }
  int error = real(oldtype, newtype);
  if (error == 0 && rl_mpi.abi) rl_duplicated_type(oldtype, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_dup, false, trace_Type_dup, (rl_arg oldtype, rl_arg newtype), (oldtype, newtype, &entry))

RL_WRAPPER trace_Type_create_struct(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg array_of_types, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg array_of_types, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_block_lengths(&call, rl_count(&call, count), array_of_blocklengths);
    rl_check_block_types(&call, rl_count(&call, count), array_of_types);
    rl_proceed_silently(&call);
  }
  int error = real(count, array_of_blocklengths, array_of_displacements, array_of_types, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_structure(entry->is_large, count, array_of_blocklengths, array_of_types, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_struct, false, trace_Type_create_struct, (rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg array_of_types, rl_arg newtype), (count, array_of_blocklengths, array_of_displacements, array_of_types, newtype, &entry))
RL_EXPORT_CALL(Type_create_struct_c, true, trace_Type_create_struct, (rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg array_of_types, rl_arg newtype), (count, array_of_blocklengths, array_of_displacements, array_of_types, newtype, &entry))

RL_WRAPPER trace_Type_struct(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg array_of_types, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg array_of_types, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_check_count(&call, "count", rl_count(&call, count));
    rl_check_block_lengths(&call, rl_count(&call, count), array_of_blocklengths);
    rl_check_block_types(&call, rl_count(&call, count), array_of_types);
    rl_proceed_silently(&call);
  }
  int error = real(count, array_of_blocklengths, array_of_displacements, array_of_types, newtype);
  if (error == 0 && rl_mpi.abi) rl_made_structure(entry->is_large, count, array_of_blocklengths, array_of_types, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_struct, false, trace_Type_struct, (rl_arg count, rl_arg array_of_blocklengths, rl_arg array_of_displacements, rl_arg array_of_types, rl_arg newtype), (count, array_of_blocklengths, array_of_displacements, array_of_types, newtype, &entry))

RL_WRAPPER trace_Type_create_f90_real(rl_arg p, rl_arg r, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg p, rl_arg r, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_proceed_silently(&call);
  }
  int error = real(p, r, newtype);
  if (error == 0 && rl_mpi.abi) rl_obtained_types(1, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_f90_real, false, trace_Type_create_f90_real, (rl_arg p, rl_arg r, rl_arg newtype), (p, r, newtype, &entry))

RL_WRAPPER trace_Type_create_f90_complex(rl_arg p, rl_arg r, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg p, rl_arg r, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_proceed_silently(&call);
  }
  int error = real(p, r, newtype);
  if (error == 0 && rl_mpi.abi) rl_obtained_types(1, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_f90_complex, false, trace_Type_create_f90_complex, (rl_arg p, rl_arg r, rl_arg newtype), (p, r, newtype, &entry))

RL_WRAPPER trace_Type_create_f90_integer(rl_arg r, rl_arg newtype, struct rl_entry *entry) {
  int (*real)(rl_arg r, rl_arg newtype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "newtype", newtype);
    rl_proceed_silently(&call);
  }
  int error = real(r, newtype);
  if (error == 0 && rl_mpi.abi) rl_obtained_types(1, newtype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_create_f90_integer, false, trace_Type_create_f90_integer, (rl_arg r, rl_arg newtype), (r, newtype, &entry))

RL_WRAPPER trace_Type_get_contents(rl_arg datatype, rl_arg max_integers, rl_arg max_addresses, rl_arg max_datatypes, rl_arg array_of_integers, rl_arg array_of_addresses, rl_arg array_of_datatypes, struct rl_entry *entry) {
  int (*real)(rl_arg datatype, rl_arg max_integers, rl_arg max_addresses, rl_arg max_datatypes, rl_arg array_of_integers, rl_arg array_of_addresses, rl_arg array_of_datatypes) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_proceed_silently(&call);
  }
  int error = real(datatype, max_integers, max_addresses, max_datatypes, array_of_integers, array_of_addresses, array_of_datatypes);
  if (error == 0 && rl_mpi.abi) rl_obtained_contents(datatype, array_of_datatypes);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_get_contents, false, trace_Type_get_contents, (rl_arg datatype, rl_arg max_integers, rl_arg max_addresses, rl_arg max_datatypes, rl_arg array_of_integers, rl_arg array_of_addresses, rl_arg array_of_datatypes), (datatype, max_integers, max_addresses, max_datatypes, array_of_integers, array_of_addresses, array_of_datatypes, &entry))

RL_WRAPPER trace_Type_get_contents_c(rl_arg datatype, rl_arg max_integers, rl_arg max_addresses, rl_arg max_large_counts, rl_arg max_datatypes, rl_arg array_of_integers, rl_arg array_of_addresses, rl_arg array_of_large_counts, rl_arg array_of_datatypes, struct rl_entry *entry) {
  int (*real)(rl_arg datatype, rl_arg max_integers, rl_arg max_addresses, rl_arg max_large_counts, rl_arg max_datatypes, rl_arg array_of_integers, rl_arg array_of_addresses, rl_arg array_of_large_counts, rl_arg array_of_datatypes) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_proceed_silently(&call);
  }
  int error = real(datatype, max_integers, max_addresses, max_large_counts, max_datatypes, array_of_integers, array_of_addresses, array_of_large_counts, array_of_datatypes);
  if (error == 0 && rl_mpi.abi) rl_obtained_contents(datatype, array_of_datatypes);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_get_contents_c, false, trace_Type_get_contents_c, (rl_arg datatype, rl_arg max_integers, rl_arg max_addresses, rl_arg max_large_counts, rl_arg max_datatypes, rl_arg array_of_integers, rl_arg array_of_addresses, rl_arg array_of_large_counts, rl_arg array_of_datatypes), (datatype, max_integers, max_addresses, max_large_counts, max_datatypes, array_of_integers, array_of_addresses, array_of_large_counts, array_of_datatypes, &entry))

RL_WRAPPER trace_Type_commit(rl_arg datatype, struct rl_entry *entry) {
  int (*real)(rl_arg datatype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "datatype", datatype);
    if (datatype) rl_check_type(&call, "datatype", rl_handle_at(datatype, 0));
    rl_proceed_silently(&call);
  }
  int error = real(datatype);
  if (error == 0 && rl_mpi.abi) rl_committed_type(datatype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_commit, false, trace_Type_commit, (rl_arg datatype), (datatype, &entry))

RL_WRAPPER trace_Type_free(rl_arg datatype, struct rl_entry *entry) {
  int (*real)(rl_arg datatype) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_pointer(&call, "datatype", datatype);
    rl_check_type_to_free(&call, datatype);
    rl_proceed_silently(&call);
  }
  if (rl_mpi.abi) rl_will_free_type(datatype);
  int error = real(datatype);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_free, false, trace_Type_free, (rl_arg datatype), (datatype, &entry))

RL_WRAPPER trace_Type_size(rl_arg datatype, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg datatype, rl_arg size) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_check_type(&call, "datatype", datatype);
    rl_proceed_silently(&call);
  }
  int error = real(datatype, size);
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Type_size, false, trace_Type_size, (rl_arg datatype, rl_arg size), (datatype, size, &entry))
RL_EXPORT_CALL(Type_size_c, true, trace_Type_size, (rl_arg datatype, rl_arg size), (datatype, size, &entry))

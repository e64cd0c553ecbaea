/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_Init(rl_arg argc, rl_arg argv, struct rl_entry *entry) {
  int (*real)(rl_arg argc, rl_arg argv) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(argc, argv);
  rl_check_first_init(&call);
  rl_will_initialize(&call);
  rl_proceed(&call);
  rl_prepare_tools();
  if (rl_returned(&call, real(argc, argv))) {
    rl_initialized(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Init, false, trace_Init, (rl_arg argc, rl_arg argv), (argc, argv, &entry))

RL_WRAPPER trace_Init_thread(rl_arg argc, rl_arg argv, rl_arg required, rl_arg provided, struct rl_entry *entry) {
  int (*real)(rl_arg argc, rl_arg argv, rl_arg required, rl_arg provided) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(argc, argv, required, provided);
  rl_check_first_init(&call);
  rl_will_initialize(&call);
  rl_proceed(&call);
  rl_prepare_tools();
  if (rl_returned(&call, real(argc, argv, required, provided))) {
    rl_initialized(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Init_thread, false, trace_Init_thread, (rl_arg argc, rl_arg argv, rl_arg required, rl_arg provided), (argc, argv, required, provided, &entry))

RL_WRAPPER trace_Finalize(struct rl_entry *entry) {
  int (*real)(void) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real();
  rl_check_active(&call);
  rl_proceed(&call);
  rl_stop_tools();
  rl_will_finalize();
  if (rl_returned(&call, real())) {
    rl_finalized(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Finalize, false, trace_Finalize, (void), (&entry))

RL_WRAPPER trace_Abort(rl_arg comm, rl_arg errorcode, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg errorcode) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(comm, errorcode);
  rl_note_number(&call, "errorcode", (int)errorcode);
  rl_proceed(&call);
  rl_file_note_alive();
  rl_returned(&call, real(comm, errorcode));
  return rl_end(&call);
}
RL_EXPORT_CALL(Abort, false, trace_Abort, (rl_arg comm, rl_arg errorcode), (comm, errorcode, &entry))

RL_WRAPPER trace_Session_init(rl_arg info, rl_arg errhandler, rl_arg session, struct rl_entry *entry) {
  int (*real)(rl_arg info, rl_arg errhandler, rl_arg session) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(info, errhandler, session);
  rl_will_initialize(&call);
  rl_proceed(&call);
  if (rl_returned(&call, real(info, errhandler, session))) {
    rl_session_initialized(&call, session);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Session_init, false, trace_Session_init, (rl_arg info, rl_arg errhandler, rl_arg session), (info, errhandler, session, &entry))

RL_WRAPPER trace_Session_finalize(rl_arg session, struct rl_entry *entry) {
  int (*real)(rl_arg session) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(session);
  rl_check_active(&call);
  rl_proceed(&call);
  rl_will_finalize();
  if (rl_returned(&call, real(session))) {
    rl_finalized(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Session_finalize, false, trace_Session_finalize, (rl_arg session), (session, &entry))

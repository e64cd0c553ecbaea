import { type Call, notNull } from './call.ts';

const ALLOWED_AT_ANY_TIME = /^(Init|Init_thread|Session_init|Abort)$/;
const NEVER_NULL = /^(request|flag|outcount|message|new(comm|type|group|intercomm|intracomm)|comm_cart)$/;
/** These take the request itself, not a pointer to it. */
const TAKES_REQUEST = /^(Pready|Parrived|Request_get_status)/;

/** The checks that follow from the names of a call's parameters. */
export function commonChecks({ name, parameters }: Call): string[] {
  const isPointer = (parameter: string): boolean =>
    NEVER_NULL.test(parameter) &&
    !(parameter === 'request' && TAKES_REQUEST.test(name)) &&
    name !== 'File_set_atomicity';
  return [
    ...(ALLOWED_AT_ANY_TIME.test(name) ? [] : ['rl_check_active(&call)']),
    ...parameters.filter(isPointer).map(notNull),
    ...(parameters.includes('status') && !name.startsWith('File_') ? ['rl_check_status(&call, status)'] : []),
  ];
}

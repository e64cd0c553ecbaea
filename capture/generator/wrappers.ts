import type { Call } from './call.ts';
import { FAMILIES } from './calls.ts';
import { commonChecks } from './common-checks.ts';

const PREAMBLE = `/* Generated from capture/generator by \`npm run generate -w capture\`. Do not edit. */
#include "mpi/wrapper.h"
`;

function statements(lines: string[], indent: string): string[] {
  return lines.map((line) => `${indent}${line};`);
}

/** The call itself, with the notes that follow its handles. It leaves `error`. */
function followed({ unseenBefore, unseenAfter }: Call, forward: string): string[] {
  return [
    ...unseenBefore.map((note) => `if (rl_mpi.abi) ${note}`),
    `int error = ${forward}`,
    ...unseenAfter.map((note) => `if (error == 0 && rl_mpi.abi) ${note}`),
  ];
}

function silentBody(call: Call, forward: string): string[] {
  return [
    '  bool is_checked = rl_begin_silently(&call, entry);',
    '  if (is_checked) {',
    ...statements([...commonChecks(call), ...call.before, 'rl_proceed_silently(&call)'], '    '),
    '  }',
    ...statements([...followed(call, forward), 'return is_checked ? rl_end_silently(&call, error) : error'], '  '),
  ];
}

function recordedBody(call: Call, forward: string): string[] {
  const { before, last, after, unseenBefore, unseenAfter } = call;
  const returned = `rl_returned(&call, ${forward})`;
  const unseen = statements([...followed(call, forward), 'return error'], '    ');
  return [
    ...(unseenBefore.length + unseenAfter.length > 0
      ? ['  if (!rl_begin(&call, entry)) {', ...unseen, '  }']
      : [`  if (!rl_begin(&call, entry)) return ${forward};`]),
    ...statements([...commonChecks(call), ...before, 'rl_proceed(&call)', ...last], '  '),
    ...(after.length > 0 ? [`  if (${returned}) {`, ...statements(after, '    '), '  }'] : [`  ${returned};`]),
    '  return rl_end(&call);',
  ];
}

function wrapper(call: Call): string {
  const { name, parameters, hasLargeForm, isSilent } = call;
  const declared = parameters.map((parameter) => `rl_arg ${parameter}`);
  const signature = `(${declared.join(', ') || 'void'})`;
  const exported = (symbol: string, isLarge: boolean): string =>
    `RL_EXPORT_CALL(${symbol}, ${isLarge}, trace_${name}, ${signature}, (${[...parameters, '&entry'].join(', ')}))`;
  return [
    `RL_WRAPPER trace_${name}(${[...declared, 'struct rl_entry *entry'].join(', ')}) {`,
    `  int (*real)${signature} = rl_real(entry);`,
    '  struct rl_call call;',
    ...(isSilent ? silentBody : recordedBody)(call, `real(${parameters.join(', ')})`),
    '}',
    exported(name, false),
    ...(hasLargeForm ? [exported(`${name}_c`, true)] : []),
    '',
  ].join('\n');
}

/** The generated C files, by their path under `capture/`. */
export function generateWrappers(): Map<string, string> {
  return new Map(
    Object.entries(FAMILIES).map(([family, calls]) => [
      `src/generated/${family}.c`,
      [PREAMBLE, ...calls.map(wrapper)].join('\n'),
    ]),
  );
}

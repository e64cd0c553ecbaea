import type { Call } from './call.ts';
import { FAMILIES } from './calls.ts';

const PREAMBLE = `/* Generated from capture/generator by \`npm run generate -w capture\`. Do not edit. */
#include "mpi/wrapper.h"
`;

function statements(lines: string[], indent: string): string[] {
  return lines.map((line) => `${indent}${line};`);
}

function wrapper({ name, parameters, hasLargeForm, before, last, after }: Call): string {
  const declared = parameters.map((parameter) => `rl_arg ${parameter}`);
  const signature = `(${declared.join(', ') || 'void'})`;
  const forward = `real(${parameters.join(', ')})`;
  const returned = `rl_returned(&call, ${forward})`;
  const exported = (symbol: string, isLarge: boolean): string =>
    `RL_EXPORT_CALL(${symbol}, ${isLarge}, trace_${name}, ${signature}, (${[...parameters, '&entry'].join(', ')}))`;
  return [
    `RL_WRAPPER trace_${name}(${[...declared, 'struct rl_entry *entry'].join(', ')}) {`,
    `  int (*real)${signature} = rl_real(entry);`,
    '  struct rl_call call;',
    `  if (!rl_begin(&call, entry)) return ${forward};`,
    ...statements([...before, 'rl_proceed(&call)', ...last], '  '),
    ...(after.length > 0 ? [`  if (${returned}) {`, ...statements(after, '    '), '  }'] : [`  ${returned};`]),
    '  return rl_end(&call);',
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

// Holds the call table against the MPI Forum's own description of the API.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FAMILIES } from '../../capture/generator/calls.ts';
import { pipFolder } from './tools.ts';

interface Procedure {
  name: string;
  attributes: { c_expressible: boolean; callback: boolean };
  parameters: { name: string; kind: string; suppress: string; param_direction: string }[];
}

const path = join(pipFolder('pympistandard'), 'pympistandard/data/apis.json');
const standard: Procedure[] = Object.values(JSON.parse(readFileSync(path, 'utf8')));
const calls = Object.values(FAMILIES).flat();
/** Removed from the standard but still in libraries, or with a large-count form that has more parameters. */
const IRREGULAR = /^Type_(hvector|hindexed|struct|get_contents(_c)?)$/;

test('every call has the parameters, and the large-count form, that the standard gives it', () => {
  const regular = calls.filter(({ name }) => !IRREGULAR.test(name));
  const described = regular.map(({ name }) => {
    const parameters = standard.find((procedure) => procedure.name === `MPI_${name}`)?.parameters ?? [];
    const inC = parameters.filter(
      (parameter) => !parameter.suppress.includes('c_parameter') && parameter.name !== 'ierror',
    );
    return {
      name,
      parameters: inC.map(({ name }) => name),
      hasLargeForm: inC.some(({ kind }) => kind.startsWith('POLY')),
    };
  });
  expect(regular).toMatchObject(described);
});

test('every call that makes a handle which the wrappers follow is in the table', () => {
  const makers = standard.filter(
    ({ attributes, parameters }) =>
      attributes.c_expressible &&
      !attributes.callback &&
      parameters.some(
        ({ kind, param_direction }) =>
          /^(REQUEST|COMMUNICATOR|WINDOW|FILE|DATATYPE|GROUP|OPERATION)$/.test(kind) && param_direction === 'out',
      ),
  );
  const missing = makers.map(({ name }) => name).filter((name) => !calls.some((call) => `MPI_${call.name}` === name));
  // A generalised request is no communication, and the others give predefined types.
  expect(missing.sort()).toEqual([
    'MPI_Grequest_start',
    'MPI_T_cvar_get_info',
    'MPI_T_event_get_info',
    'MPI_T_pvar_get_info',
    'MPI_Type_get_value_index',
    'MPI_Type_match_size',
  ]);
});

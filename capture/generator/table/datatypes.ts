import { type Call, notNegative, notNull, silentCall } from '../call.ts';

const COUNT = 'rl_count(&call, count)';
const INDEXED = 'count array_of_blocklengths array_of_displacements';
const STRUCTURE = `${INDEXED} array_of_types newtype`;
const VECTOR = 'count blocklength stride';
const BLOCKS = 'count blocklength array_of_displacements';

function lengthChecks(parameters: string): string[] {
  return parameters.split(' ').flatMap((parameter) => {
    if (parameter === 'array_of_blocklengths') return `rl_check_block_lengths(&call, ${COUNT}, ${parameter})`;
    return parameter === 'count' || parameter === 'blocklength' ? notNegative(parameter) : [];
  });
}

/** A constructor that repeats one old type, whose signature the new one therefore shares. */
function repeating(name: string, parameters: string): Call {
  return silentCall(`Type_${name}`, parameters.includes('oldtype') ? parameters : `${parameters} oldtype newtype`, {
    checks: [...lengthChecks(parameters), 'rl_check_type(&call, "oldtype", oldtype)'],
    makes: [`rl_${name === 'dup' ? 'duplicated' : 'made'}_type(oldtype, newtype)`],
  });
}

function structure(name: string): Call {
  return silentCall(name, STRUCTURE, {
    checks: [...lengthChecks(INDEXED), `rl_check_block_types(&call, ${COUNT}, array_of_types)`],
    makes: ['rl_made_structure(entry->is_large, count, array_of_blocklengths, array_of_types, newtype)'],
  });
}

const OBTAINED = { makes: ['rl_obtained_types(1, newtype)'] };

export const DATATYPES: Call[] = [
  repeating('contiguous*', 'count'),
  repeating('vector*', VECTOR),
  repeating('create_hvector*', VECTOR),
  repeating('hvector', VECTOR),
  repeating('indexed*', INDEXED),
  repeating('create_hindexed*', INDEXED),
  repeating('hindexed', INDEXED),
  repeating('create_indexed_block*', BLOCKS),
  repeating('create_hindexed_block*', BLOCKS),
  repeating('create_subarray*', 'ndims array_of_sizes array_of_subsizes array_of_starts order'),
  repeating('create_darray*', 'size rank ndims array_of_gsizes array_of_distribs array_of_dargs array_of_psizes order'),
  repeating('create_resized*', 'oldtype lb extent newtype'),
  repeating('dup', 'oldtype newtype'),
  structure('Type_create_struct*'),
  structure('Type_struct'),
  silentCall('Type_create_f90_real', 'p r newtype', OBTAINED),
  silentCall('Type_create_f90_complex', 'p r newtype', OBTAINED),
  silentCall('Type_create_f90_integer', 'r newtype', OBTAINED),
  silentCall(
    'Type_get_contents',
    'datatype max_integers max_addresses max_datatypes array_of_integers array_of_addresses array_of_datatypes',
    { makes: ['rl_obtained_contents(datatype, array_of_datatypes)'] },
  ),
  silentCall(
    'Type_get_contents_c',
    'datatype max_integers max_addresses max_large_counts max_datatypes array_of_integers array_of_addresses array_of_large_counts array_of_datatypes',
    { makes: ['rl_obtained_contents(datatype, array_of_datatypes)'] },
  ),
  silentCall('Type_commit', 'datatype', {
    checks: [notNull('datatype'), 'if (datatype) rl_check_type(&call, "datatype", rl_handle_at(datatype, 0))'],
    makes: ['rl_committed_type(datatype)'],
  }),
  silentCall('Type_free', 'datatype', {
    checks: [notNull('datatype'), 'rl_check_type_to_free(&call, datatype)'],
    frees: ['rl_will_free_type(datatype)'],
  }),
  silentCall('Type_size*', 'datatype size', { checks: ['rl_check_type(&call, "datatype", datatype)'] }),
];

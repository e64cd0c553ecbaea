import type { Call } from './call.ts';
import { COLLECTIVES } from './table/collectives.ts';
import { COMMUNICATORS } from './table/communicators.ts';
import { COMPLETION } from './table/completion.ts';
import { DATATYPES } from './table/datatypes.ts';
import { FILES } from './table/files.ts';
import { LIFECYCLE } from './table/lifecycle.ts';
import { LOCAL } from './table/local.ts';
import { ONE_SIDED } from './table/one-sided.ts';
import { POINT_TO_POINT } from './table/point-to-point.ts';

/** The call table. Each family becomes one C file. */
export const FAMILIES: Record<string, Call[]> = {
  lifecycle: LIFECYCLE,
  point_to_point: POINT_TO_POINT,
  completion: COMPLETION,
  collectives: COLLECTIVES,
  communicators: COMMUNICATORS,
  one_sided: ONE_SIDED,
  files: FILES,
  datatypes: DATATYPES,
  local: LOCAL,
};

import type { Finding } from '../../model/findings.ts';
import type { Verdict } from '../hangs/verdict.ts';

/** Misuse is the cause of whatever followed it, so its errors come first, and speak for a run that did not finish. */
export function withMisuse(verdict: Verdict, misuse: Finding[]): Verdict {
  const errors = misuse.filter(({ severity }) => severity === 'error');
  const failed = new Set(errors.flatMap(({ kind, ranks }) => (kind === 'mpi-error' ? ranks : [])));
  // A rank that MPI stopped inside a call was not waiting there.
  const isMistaken = ({ kind, ranks }: Finding): boolean =>
    kind === 'deadlock' && ranks.some((rank) => failed.has(rank));
  const rest = verdict.findings.filter((own) => !isMistaken(own));
  const findings = [...errors, ...rest, ...misuse.filter(({ severity }) => severity !== 'error')];
  if (errors.length === 0 || !verdict.findings.some(({ severity }) => severity === 'error'))
    return { ...verdict, findings };
  const sentence = errors[0].message;
  if (rest.length === verdict.findings.length) return { ...verdict, sentence, findings };
  return { ...verdict, kind: 'unfinished', cycle: [], sentence, findings };
}

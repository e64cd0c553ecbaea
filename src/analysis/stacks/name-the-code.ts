import type { Finding } from '../../model/findings.ts';
import type { Scope } from '../../model/scan.ts';
import type { Trace } from '../../model/trace.ts';
import { withDifferingFunction } from './differing-function.ts';
import { withSites } from './finding-sites.ts';

/** The last step of a diagnosis: every finding gets the lines and the functions that it is about. */
export async function nameTheCode(trace: Trace, wholeRun: Scope, findings: Finding[]): Promise<Finding[]> {
  const named: Finding[] = [];
  for (const finding of findings) named.push(await withDifferingFunction(trace, wholeRun, withSites(trace, finding)));
  return named;
}

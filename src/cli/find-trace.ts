import { InputError } from '../base/errors.ts';
import { countOf, formatBytes } from '../base/units.ts';
import { type Prepared, prepare } from '../engine/load/prepare.ts';
import { Files } from '../formats/files/files.ts';
import type { TraceChoice } from '../protocol/info.ts';
import { type ListedFile, listFiles } from './list-files.ts';
import { nodeStorage } from './node-storage.ts';

function choicesText(trace: string, choices: TraceChoice[]): string {
  const lines = choices.map(
    ({ path, format, fileCount, bytes }, i) =>
      `  ${i + 1}  ${path} (${format}, ${countOf(fileCount, 'file')}, ${formatBytes(bytes)})`,
  );
  return [`${trace}: it holds ${choices.length} traces; name one, or give its number with --pick`, ...lines].join('\n');
}

/** Lists TRACE and plans its reading. `pick` counts from 1, among several traces. */
export async function findTrace(trace: string, pick?: string): Promise<{ listed: ListedFile[]; prepared: Prepared }> {
  const listed = listFiles(trace);
  const files = new Files(nodeStorage);
  let prepared = await prepare(listed, files, {});
  const choice = Array.isArray(prepared) ? prepared[Number(pick) - 1] : undefined;
  if (choice) prepared = await prepare(listed, files, { choice });
  if (Array.isArray(prepared)) throw new InputError(choicesText(trace, prepared));
  return { listed, prepared };
}

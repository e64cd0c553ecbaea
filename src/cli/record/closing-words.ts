import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../package-path.ts';
import { plain } from '../terminal.ts';
import { shellWord } from './programs.ts';

export function say(line: string): void {
  process.stderr.write(`rankline: ${plain(line)}\n`);
}

/** The summary is a process of its own, so that nothing that befalls it can replace the job's exit status. */
export async function summarise(folder: string): Promise<void> {
  const path = folder.startsWith('-') ? `./${folder}` : folder;
  process.stderr.write('\n');
  const command = [packagePath('dist/cli/rankline.js'), 'summary', path];
  const child = spawn(process.execPath, command, { stdio: ['ignore', process.stderr, 'inherit'] });
  const [status] = await once(child, 'exit').catch(() => [null]);
  if (status === 0) process.stderr.write('\n');
  else
    say(
      `the summary did not finish, which does not affect the job; try: rankline summary ${shellWord(path)} --memory 500M`,
    );
  say(`the trace is in ${folder}; to see it, run: rankline view ${shellWord(path)}`);
}

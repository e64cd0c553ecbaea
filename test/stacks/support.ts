import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT, rankline } from '../support/load.ts';

export const programPath = (name: string) => join(ROOT, 'test/programs/stacks', name);

/** The line of a program that has the comment `at:mark`. */
export function lineAt(name: string, mark: string) {
  const lines = readFileSync(programPath(name), 'utf8').split('\n');
  return lines.findIndex((line) => new RegExp(`at:${mark}\\b`).test(line)) + 1;
}

export function tableOf(folder: string, name: string, ...flags: string[]) {
  const { status, stdout, stderr } = rankline(['table', folder, name, '--format', 'json', ...flags]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

export function findingOf(folder: string, kind: string) {
  return JSON.parse(rankline(['diagnose', folder, '--json']).stdout).findings.find((found) => found.kind === kind);
}

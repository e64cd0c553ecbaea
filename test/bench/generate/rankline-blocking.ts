import { generate as generateRun } from './rankline.ts';

/** With one blocking send at its end, for which the analyses must replay the whole run. */
export function generate(ranks: number, events: number, folder: string) {
  generateRun(ranks, events, folder, true);
}

import { generate as generateRun } from './rankline.ts';

/** With MPI_Send in place of MPI_Isend. */
export function generate(ranks: number, events: number, folder: string) {
  generateRun(ranks, events, folder, true);
}

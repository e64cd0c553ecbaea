import type { Candidate, ReadPlan } from '../../formats/reader.ts';
import type { Batch } from './batch.ts';

const MAX_BATCH_TASKS = 128;
const MAX_BATCH_BYTES = 8 << 20;
/** Enough batches for the threads to end together, and for ranks to appear as they are read. */
const LEAST_BATCHES = 24;

/** Deals a plan's tasks into batches, in a way that depends on the plan alone. A piece of a split file is a batch. */
export function batchesOf({ format, path }: Candidate, { tasks, shared }: ReadPlan): Batch[] {
  const totalBytes = tasks.reduce((sum, task) => sum + task.bytes, 0);
  const maxBytes = Math.min(MAX_BATCH_BYTES, Math.max(1 << 18, totalBytes / LEAST_BATCHES));
  const batches: Batch[] = [];
  let batchBytes = 0;
  tasks.forEach((task, index) => {
    const last = batches.at(-1);
    const { group } = task;
    const isPiece = group !== undefined && (tasks[index - 1]?.group === group || tasks[index + 1]?.group === group);
    if (
      last &&
      !last.isPiece &&
      !isPiece &&
      batchBytes + task.bytes <= maxBytes &&
      last.tasks.length < MAX_BATCH_TASKS
    ) {
      last.tasks.push(task);
      batchBytes += task.bytes;
    } else {
      batches.push({ format, path, shared, tasks: [task], firstTask: index, isPiece });
      batchBytes = task.bytes;
    }
  });
  return batches;
}

export function bytesOf({ tasks }: Batch): number {
  return tasks.reduce((sum, task) => sum + task.bytes, 0);
}

import { ANY_SOURCE, NULL_PEER, OpKind } from '../../src/model/ops.ts';
import type { Trace } from '../../src/model/trace.ts';
import { callsOf, loadTrace } from '../support/load.ts';
import type { Recording } from '../support/mpi.ts';

const KIND_NAMES = Object.keys(OpKind);

/** The trace of a job that must have ended well. */
export function traceOf({ status, stdout, stderr, folder }: Recording) {
  if (status !== 0) throw new Error(`the job ended with status ${status}:\n${stdout}${stderr}`);
  return loadTrace(folder);
}

function opText({ kind, path, peer, tag, comm, bytes, request }: Record<string, number | string>) {
  const peerText = peer === ANY_SOURCE ? 'any' : peer === NULL_PEER ? 'null' : peer;
  const name = KIND_NAMES[kind as number];
  const fields = path === undefined ? [] : [path];
  if (/^(send|receive|probe)/.test(name)) fields.push(`${peerText}:${tag === -1 ? 'any' : tag}`);
  if (/^(put|get)/.test(name) || (name === 'collective' && peer !== -1)) fields.push(`@${peerText}`);
  return [name, ...fields, comm ? `c${comm}` : '', bytes ? `${bytes}B` : '', request ? `#${request}` : '']
    .filter((field) => field !== '')
    .join(' ');
}

/** A rank's calls, one a line, like `Isend send 1:7 4B #1`: peer:tag, @root, communicator, bytes and #request. */
export function linesOf(trace: Trace, rank: number, names = /^MPI_/) {
  return callsOf(trace)
    .filter((call) => call.rank === rank && names.test(call.name))
    .map(({ name, ops }) => `${name.replace('MPI_', '')} ${ops.map(opText).join(', ')}`.trim());
}

/** Folded calls count one by one. */
export function countsOf(trace: Trace, rank: number, names = /^MPI_/) {
  const counts: Record<string, number> = {};
  for (const { totals, strings } of trace.processes[rank].lanes) {
    for (const { name, count } of totals) {
      const text = strings.texts[name];
      if (names.test(text)) counts[text] = (counts[text] ?? 0) + count;
    }
  }
  return counts;
}

/** What reading found, less the notes on what this MPI offers. */
export function faultsOf(trace: Trace) {
  return trace.findings.map(({ kind }) => kind).filter((kind) => kind !== 'capture-note');
}

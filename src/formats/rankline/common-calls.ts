// Nearly all of a trace is MPI calls that post or complete a few messages, and return. Those are decoded here, straight
// into a block's columns, which saves a third of the time. A call with any other record is left whole to
// `ThreadDecoder`, which gives the same result for all calls.
import { CallKind } from '../../model/call-kind.ts';
import { NO_PEER, OpKind } from '../../model/ops.ts';
import type { BlockBuilder } from '../../model/seal/block-builder.ts';
import { commOf } from './communicators.ts';
import { signedOf } from './cursor.ts';
import { numberCountsOf, Tag } from './format.ts';
import { type MpiArguments, SIZES_TAG } from './mpi-arguments.ts';
import type { ProcessState } from './process-state.ts';

/** Short runs let the engine compile this function once, and not a second time while it runs. */
const RUN_CALLS = 256;
const MAX_OPS_PER_CALL = 64;
/** A tag, and five numbers of four bytes. */
const MAX_RECORD_BYTES = 21;

/** What a thread's next time and request count from, and where its next record is. */
export interface Position {
  at: number;
  nowNs: number;
  lastRequest: number;
}

export class CommonCalls {
  private readonly fields = new Int32Array(5);
  private readonly numberCounts: Uint8Array;

  constructor(
    private readonly process: ProcessState,
    private readonly signatures: MpiArguments,
  ) {
    this.numberCounts = numberCountsOf(process.version);
    this.numberCounts[SIZES_TAG] = 2;
  }

  /** Moves `position`, which must be at an entry, past the calls that it has taken. */
  read(bytes: Uint8Array, position: Position, blocks: BlockBuilder): void {
    const { fields, numberCounts, process, signatures } = this;
    const isVersion1 = process.version === 1;
    const fullCount = blocks.startAppending(position.nowNs, RUN_CALLS, RUN_CALLS * MAX_OPS_PER_CALL);
    const { startNs, durationNs, name, stackId, argLength } = blocks;
    const { call: opCall, kind, peer, tag: opTag, comm, bytes: opBytes, request } = blocks.ops;
    const { args } = blocks;
    const lastStart = bytes.length - MAX_RECORD_BYTES;
    let { at, nowNs, lastRequest } = position;
    let call = blocks.count;
    // Of the call being read: where its ops and arguments start, and its next op.
    let firstOp = blocks.ops.count;
    let firstArg = args.length;
    let op = firstOp;
    let sentBytes = -1;
    let receivedBytes = -1;
    let isOpen = false;
    records: while (at <= lastStart && op - firstOp < MAX_OPS_PER_CALL) {
      const tag = bytes[at++];
      for (let field = 0, count = numberCounts[tag]; field < count; field++) {
        let value = bytes[at++];
        if (value >= 128) {
          let byte = bytes[at++];
          value = (value & 127) | ((byte & 127) << 7);
          for (let shift = 14; byte >= 128; shift += 7) {
            if (shift > 21) break records;
            byte = bytes[at++];
            value |= (byte & 127) << shift;
          }
        }
        fields[field] = value;
      }
      if (isOpen === (tag === Tag.enterMpi)) break;
      if (tag >= Tag.request && tag <= Tag.received)
        lastRequest = isVersion1 ? fields[0] : lastRequest + signedOf(fields[0]);
      // The op's kind, and where its communicator, peer and tag are among the fields.
      let opKind: number = OpKind.received;
      let first = 0;
      let signature = 0;
      switch (tag) {
        case 4 satisfies typeof Tag.enterMpi:
          nowNs += fields[isVersion1 ? 1 : 2];
          name[call] = process.callNameOf(fields[0], CallKind.otherMpi);
          stackId[call] = isVersion1 ? 0 : process.stackOf(fields[1]);
          startNs[call] = nowNs;
          isOpen = true;
          continue;
        case 6 satisfies typeof Tag.leave:
          nowNs += fields[0];
          durationNs[call] = nowNs - startNs[call];
          argLength[call++] = args.length - firstArg;
          firstOp = op;
          firstArg = args.length;
          isOpen = false;
          position.at = at;
          position.nowNs = nowNs;
          position.lastRequest = lastRequest;
          if (call >= fullCount) break records;
          continue;
        case 10 satisfies typeof Tag.send:
          if ((fields[4] & 3) !== 0) break records;
          opKind = OpKind.send;
          opBytes[op] = fields[3];
          request[op] = 0;
          signature = fields[4] >> 2;
          break;
        case 11 satisfies typeof Tag.receive:
          opKind = OpKind.receivePosted;
          opBytes[op] = request[op] = 0;
          signature = fields[3];
          break;
        case 13 satisfies typeof Tag.collective:
          opKind = OpKind.collective;
          opBytes[op] = Math.max(fields[2], fields[3]);
          request[op] = fields[2] = 0;
          signature = fields[4];
          break;
        case 16 satisfies typeof Tag.status:
          if (op === firstOp || kind[op - 1] !== OpKind.receivePosted) break records;
          kind[op - 1] = OpKind.received;
          opBytes[op - 1] = fields[2];
          continue;
        case 17 satisfies typeof Tag.request:
          if (op !== firstOp + 1) break records;
          request[firstOp] = lastRequest;
          continue;
        case 18 satisfies typeof Tag.await:
          continue;
        case 19 satisfies typeof Tag.completed:
          opKind = OpKind.completed;
          opBytes[op] = fields[1] = fields[2] = 0;
          request[op] = lastRequest;
          break;
        case 20 satisfies typeof Tag.received:
          first = 1;
          opBytes[op] = fields[4];
          request[op] = lastRequest;
          break;
        case SIZES_TAG:
          sentBytes = fields[0] - 1;
          receivedBytes = fields[1] - 1;
          continue;
        default:
          break records;
      }
      // Wildcards and MPI_PROC_NULL are negative, and so odd as they are stored.
      const isNegative = ((fields[first + 1] | fields[first + 2]) & 1) !== 0;
      if (isNegative && opKind !== OpKind.collective) break;
      opCall[op] = call;
      kind[op] = opKind;
      comm[op] = opKind === OpKind.completed ? 0 : commOf(fields[first]);
      peer[op] = isNegative ? NO_PEER : fields[first + 1] >> 1;
      opTag[op++] = fields[first + 2] >> 1;
      if (signature !== 0 && !isVersion1) signatures.write(args, signature, sentBytes, receivedBytes);
      sentBytes = receivedBytes = -1;
    }
    args.length = firstArg;
    blocks.ops.count = firstOp;
    blocks.endAppending(call);
  }
}

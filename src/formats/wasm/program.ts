import { Block, Bytes, bytes, type Code, Jump, Local, Type, unsigned } from './code.ts';

const PAGE_BYTES = 1 << 16;
const MAGIC_AND_VERSION = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const Section = { types: 1, imports: 2, functions: 3, exports: 7, code: 10 } as const;
const [FUNCTION, MEMORY] = [0, 2];
const [NO_RESULT, END] = [0x40, 0x0b];

/** Every function takes i32s and gives one. */
export type Call = (...args: Code[]) => Code;
export type HostFunction = (...args: number[]) => number;
export type NewLocal = (type?: Type) => Local;

export interface Running {
  memory: ArrayBuffer;
  main: HostFunction;
}

function signed(value: bigint): number[] {
  const [low, rest] = [Number(value & 127n), value >> 7n];
  return rest === (low & 64 ? -1n : 0n) ? [low] : [low | 128, ...signed(rest)];
}

function encode(code: Code, into: number[], blocks: Block[]): void {
  if (Array.isArray(code)) for (const part of code) encode(part, into, blocks);
  else if (code instanceof Bytes) into.push(...code.bytes);
  else if (code instanceof Local) into.push(0x20, ...unsigned(code.index));
  else if (code instanceof Jump) into.push(code.opcode, ...unsigned(blocks.length - 1 - blocks.indexOf(code.target)));
  else if (code instanceof Block) {
    into.push(code.opcode, NO_RESULT);
    blocks.push(code);
    encode(code.body, into, blocks);
    blocks.pop();
    into.push(END);
  } else if (typeof code === 'number') into.push(0x41, ...signed(BigInt(code | 0)));
  else into.push(0x42, ...signed(BigInt.asIntN(64, code)));
}

const sized = (content: number[]): number[] => unsigned(content.length).concat(content);
const listOf = (items: number[][]): number[] => unsigned(items.length).concat(...items);
const nameOf = (text: string): number[] => sized([...text].map((letter) => letter.charCodeAt(0)));

/** One WebAssembly module, each start of which has a memory of its own. The function that is defined last is its main one. */
export class Program {
  private readonly arities: number[] = [];
  private readonly hosts: HostFunction[] = [];
  private readonly bodies: number[][] = [];
  private module: WebAssembly.Module | undefined;

  /** These must all come before the first `define`. */
  host(run: HostFunction): Call {
    this.hosts.push(run);
    return this.declare(run.length);
  }

  define(arity: number, bodyOf: (parameters: Local[], newLocal: NewLocal) => Code): Call {
    const types: Type[] = [];
    const parameters = Array.from({ length: arity }, (_, index) => new Local(index));
    const code = bodyOf(parameters, (type = Type.i32) => new Local(arity + types.push(type) - 1));
    const body = listOf(types.map((type) => [1, type]));
    encode([code, bytes(END)], body, []);
    this.bodies.push(sized(body));
    return this.declare(arity);
  }

  /** Null where there is no WebAssembly, a page's policy forbids it, or `ulimit -v` leaves no room for its memory. */
  start(memoryBytes: number): Running | null {
    try {
      this.module ??= new WebAssembly.Module(this.encoded());
      const pages = Math.ceil(memoryBytes / PAGE_BYTES);
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
      const { exports } = new WebAssembly.Instance(this.module, {
        host: { memory, ...Object.fromEntries(this.hosts.entries()) },
      });
      return { memory: memory.buffer, main: exports.main as HostFunction };
    } catch {
      return null;
    }
  }

  private declare(arity: number): Call {
    const call = bytes(0x10, ...unsigned(this.arities.push(arity) - 1));
    return (...args) => [args, call];
  }

  private encoded(): Uint8Array<ArrayBuffer> {
    const { arities, hosts, bodies } = this;
    const section = (id: number, items: number[][]): number[] => [id].concat(sized(listOf(items)));
    const signatures = arities.map((arity) => [0x60, ...sized(new Array(arity).fill(Type.i32)), 1, Type.i32]);
    const imports = hosts.map((_, index) => [...nameOf('host'), ...nameOf(`${index}`), FUNCTION, index]);
    const functions = bodies.map((_, index) => [hosts.length + index]);
    const exports = [[...nameOf('main'), FUNCTION, arities.length - 1]];
    return Uint8Array.from(
      MAGIC_AND_VERSION.concat(
        section(Section.types, signatures),
        section(Section.imports, [[...nameOf('host'), ...nameOf('memory'), MEMORY, 0, 0], ...imports]),
        section(Section.functions, functions),
        section(Section.exports, exports),
        section(Section.code, bodies),
      ),
    );
  }
}

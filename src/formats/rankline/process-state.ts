import type { CallKind } from '../../model/call-kind.ts';
import { NO_STACK, type StackId } from '../../model/stacks/stack-table.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { commOf, type Definition } from './communicators.ts';
import { BadRecord, type Cursor } from './cursor.ts';
import { Tag, VERSION } from './format.ts';

/** What the threads of one file have in common. */
export class ProcessState {
  readonly definitions = new Map<number, Definition>();
  readonly communicatorNames = new Map<number, string>();
  /** The requests of MPI_Isendrecv that have not ended. */
  readonly exchanges = new Set<number>();
  /** By the type's number as text, which names its markers until all ranks are read. */
  readonly eventNames = new Map<string, string>();
  readonly valueNames = new Map<number, Map<number, StringId>>();
  readonly info = new Map<string, string>();
  /** How often each region was ended on a thread where it was not open. */
  readonly strayEnds = new Map<StringId, number>();
  /** The numbers of the program's threads that have a log. */
  readonly logs = new Set<number>();
  droppedToolEvents = 0;
  version = VERSION;
  /** These two are by the file's name ids. */
  private readonly stringIds: StringId[] = [];
  private readonly callKinds: (CallKind | undefined)[] = [];
  /** From the file's stack ids to the model's. */
  private readonly stackIds: StackId[] = [NO_STACK];
  private readonly markers = new Map<number, StringId>();

  constructor(readonly strings: StringTable) {}

  define(id: number, text: string): void {
    if (id > 0x7fffffff) throw new BadRecord();
    this.stringIds[id] = this.strings.idOf(text);
    this.callKinds[id] = undefined;
  }

  defineStack(id: number, stack: StackId): void {
    if (id > 0x7fffffff) throw new BadRecord();
    this.stackIds[id] = stack;
  }

  stackOf(id: number): StackId {
    return this.stackIds[id] ?? NO_STACK;
  }

  stringOf(id: number): StringId {
    const string = this.stringIds[id];
    if (string === undefined) throw new BadRecord();
    return string;
  }

  callNameOf(id: number, kind: CallKind): StringId {
    const string = this.stringOf(id);
    if (this.callKinds[id] !== kind) {
      this.callKinds[id] = kind;
      this.strings.nameOf(this.strings.texts[string], kind);
    }
    return string;
  }

  markerOf(type: number): StringId {
    let name = this.markers.get(type);
    if (name === undefined) {
      name = this.strings.idOf(String(type));
      this.markers.set(type, name);
    }
    return name;
  }

  /** Reads a record that belongs to no time; false if the tag is not one of those. */
  readFact(tag: number, cursor: Cursor): boolean {
    const text = (): string => this.strings.texts[this.stringOf(cursor.unsigned())];
    if (tag === Tag.info) {
      this.info.set(text(), cursor.text());
    } else if (tag === Tag.eventName) {
      const name = text();
      this.eventNames.set(String(cursor.unsigned()), name);
    } else if (tag === Tag.valueName) {
      const [name, type, value] = [this.stringOf(cursor.unsigned()), cursor.unsigned(), cursor.unsigned()];
      this.valueNames.set(type, (this.valueNames.get(type) ?? new Map()).set(value, name));
    } else if (tag === Tag.communicatorName) {
      this.communicatorNames.set(commOf(cursor.unsigned()), text());
    } else if (tag === Tag.dropped) {
      this.droppedToolEvents += cursor.unsigned();
    } else {
      return false;
    }
    return true;
  }
}

import { CallKind, callKindOf } from './call-kind.ts';

/** An index into the string table of the lane that holds it. 0 is the empty string. */
export type StringId = number;

export interface Strings {
  texts: string[];
  /** The kind of each text that names a call. */
  kinds: CallKind[];
}

export class StringTable implements Strings {
  readonly texts: string[] = [''];
  readonly kinds: CallKind[] = [CallKind.region];
  private readonly ids = new Map<string, StringId>([['', 0]]);

  idOf(text: string): StringId {
    let id = this.ids.get(text);
    if (id === undefined) {
      id = this.texts.push(text) - 1;
      this.kinds.push(CallKind.region);
      this.ids.set(text, id);
    }
    return id;
  }

  /** The id of a call's name. MPI calls are known by name; any other takes `kind`. Too slow to call per event. */
  nameOf(text: string, kind: CallKind = CallKind.region): StringId {
    const id = this.idOf(text);
    this.kinds[id] = Math.max(this.kinds[id], callKindOf(text, kind)) as CallKind;
    return id;
  }

  /** Takes in another table, and gives the new id of each of its strings. */
  absorb(other: Strings): Int32Array {
    return Int32Array.from(other.texts, (text, otherId) => {
      const id = this.idOf(text);
      this.kinds[id] = Math.max(this.kinds[id], other.kinds[otherId]) as CallKind;
      return id;
    });
  }
}

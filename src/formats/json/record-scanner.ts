import { ByteStrings, textOf } from '../files/byte-strings.ts';
import * as Json from './syntax.ts';
import { DAMAGED, INCOMPLETE, QUOTE } from './syntax.ts';
import { RECORD_END, Templates, ValueType } from './templates.ts';
import { MAX_TEMPLATE_FIELDS, NO_MATCH, Values } from './values.ts';

/** A member of a record, or of the object under its `args`. */
export interface Field {
  key: string;
  inArgs: boolean;
  /** `json` is a list, an object, or a bare word such as `true` or `nan`. */
  type: ValueType;
  /** Set when every record of this layout has this text as the value. */
  fixedText?: string;
}

interface Shape<Layout> {
  layout: Layout;
  /** By field: the id of its fixed text, or -1. */
  fixedIds: number[];
}

export const MAX_LAYOUTS = 1 << 14;
const NUMBER = /^(-?)(\d+)(\.\d+)?([eE][-+]?\d+)?$/;

/**
 * Reads one JSON object at a time into numbered fields, and makes no object or string for it. `layoutOf` is asked once
 * for each sequence of keys, types and fixed texts, so that a reader can work out there which field is which.
 * `mayFix` names the strings that take few values. Those may get no `from` and `to`: use `stringIdOf` or `textOf`.
 */
export class RecordScanner<Layout> extends Values {
  /** Of the record last scanned. */
  shape!: Shape<Layout>;
  /** It was not valid JSON. */
  wasRepaired = false;
  newlines = 0;
  readonly strings = new ByteStrings(Json.decodeString);

  private readonly templates = new Templates<Shape<Layout>>();
  private readonly plainLayouts = new Map<string, Layout>();

  constructor(
    private readonly layoutOf: (fields: Field[]) => Layout,
    private readonly mayFix: (field: Field, text: string) => boolean = () => false,
  ) {
    super();
  }

  get layout(): Layout {
    return this.shape.layout;
  }

  /** Scans the object whose brace is at `start`. Gives its end, INCOMPLETE or DAMAGED. */
  scan(bytes: Uint8Array, start: number, isLast: boolean): number {
    if (bytes !== this.bytes) this.use(bytes);
    this.wasRepaired = false;
    const end = this.walkTemplates(start);
    return end === NO_MATCH ? this.parse(start, isLast) : end;
  }

  numberOf(field: number): number {
    return this.wholes[field] + this.fractions[field];
  }

  /** An index into `strings.texts`, for a field of the string type. */
  stringIdOf(field: number): number {
    const fixedId = this.shape.fixedIds[field];
    if (fixedId >= 0) return fixedId;
    return this.strings.idOf(this.bytes, this.from[field], this.to[field]);
  }

  /** Any field's text, without keeping it. */
  textOf(field: number): string {
    const fixedId = this.shape.fixedIds[field];
    if (fixedId >= 0) return this.strings.texts[fixedId];
    return Json.decodeString(this.bytes.subarray(this.from[field], this.to[field]));
  }

  private walkTemplates(start: number): number {
    const { view, from, to } = this;

    let at = start;
    let newlines = 0;
    let edge = this.templates.root.child;
    while (edge !== null) {
      const { type, field } = edge;
      const valueAt = at + edge.length;
      let end = NO_MATCH;
      if (valueAt < this.bytes.length && edge.isAt(view, at)) {
        if (type === 0) end = this.matchNumber(field, valueAt);
        else if (type === RECORD_END) end = Json.followsBrace(view.getUint8(valueAt)) ? valueAt : NO_MATCH;
        else end = type === 1 ? this.matchString(valueAt) : this.matchJson(valueAt);
      }
      if (end < 0) {
        edge = edge.sibling;
        continue;
      }
      newlines += edge.newlines;
      if (edge.leaf !== null) {
        this.shape = edge.leaf;
        this.newlines = newlines;
        return end;
      }
      if (type === 2) newlines += Json.countNewlines(this.bytes, valueAt, end);
      from[field] = valueAt;
      to[field] = at = end;
      edge = edge.child;
    }
    return NO_MATCH;
  }

  /** The careful way, for a shape of record that is new, or that needs repair. */
  private parse(start: number, isLast: boolean): number {
    const { bytes } = this;
    const fields: Field[] = [];
    let inArgs = false;
    let at = start + 1;
    let needsComma = false;
    let isTemplate = true;
    for (;;) {
      at = Json.skipSpace(bytes, at);
      if (at === bytes.length) return INCOMPLETE;
      if (bytes[at] === Json.CLOSE_OBJECT) {
        at++;
        if (!inArgs) break;
        inArgs = false;
        needsComma = true;
      } else if (needsComma) {
        if (bytes[at++] !== Json.COMMA) return DAMAGED;
        needsComma = false;
      } else {
        const keyEnd = bytes[at] === QUOTE ? Json.keyEnd(bytes, at) : DAMAGED;
        if (keyEnd < 0) return keyEnd;
        const key = Json.decodeString(bytes.subarray(at + 1, keyEnd));
        at = Json.skipSpace(bytes, Json.skipSpace(bytes, keyEnd + 1) + 1);
        if (at === bytes.length) return INCOMPLETE;
        if (key === 'args' && !inArgs) {
          inArgs = bytes[at] === Json.OPEN_OBJECT;
          if (inArgs) {
            at++;
            continue;
          }
          isTemplate = false;
        }
        at = this.parseValue(fields, key, inArgs, at, isLast);
        if (at < 0) return at;
        needsComma = true;
      }
    }
    this.newlines = Json.countNewlines(bytes, start, at);
    this.learn(fields, start, at, isTemplate && !this.wasRepaired);
    return at;
  }

  private parseValue(fields: Field[], key: string, inArgs: boolean, start: number, isLast: boolean): number {
    const { bytes } = this;
    const field = fields.length;
    if (field === this.from.length) this.growFields();
    const isString = bytes[start] === QUOTE;
    const from = isString ? start + 1 : start;
    const to = isString ? Json.stringEnd(bytes, from, isLast) : Json.valueEnd(bytes, from);
    if (to < 0) return to;
    this.from[field] = from;
    this.to[field] = to;
    const value = bytes.subarray(from, to);
    if (isString) {
      fields.push({ key, inArgs, type: ValueType.string });
      if (bytes[to] !== QUOTE || !Json.isValidString(value)) this.wasRepaired = true;
      return bytes[to] === QUOTE ? to + 1 : to;
    }
    const text = value.length < 400 ? textOf(value) : '';
    const [isNumber, sign, digits, fraction = '', exponent] = NUMBER.exec(text) ?? [];
    fields.push({ key, inArgs, type: isNumber ? ValueType.number : ValueType.json });
    this.wholes[field] = exponent ? Math.trunc(Number(text)) : Number(sign + digits);
    this.fractions[field] = (exponent ? Number(text) % 1 : Number(`${sign}0${fraction.slice(0, 16)}`)) || 0;
    return to;
  }

  private learn(fields: Field[], start: number, end: number, isTemplate: boolean): void {
    // Until the record has a shape, its texts are read from the bytes.
    const fixedIds = fields.map(() => -1);
    this.shape = { layout: undefined as Layout, fixedIds };
    let shape: Shape<Layout> | null = null;
    if (isTemplate && fields.length <= MAX_TEMPLATE_FIELDS) {
      const values = fields.map((field, i) => {
        const mayFix = field.type === ValueType.string && this.mayFix(field, this.textOf(i));
        return { from: this.from[i], to: this.to[i], type: field.type, mayFix };
      });
      shape = this.templates.add({ view: this.view, start, end, values }, (isFixed) => ({
        layout: this.layoutOf(fields.map((field, i) => (isFixed[i] ? { ...field, fixedText: this.textOf(i) } : field))),
        fixedIds: fields.map((_, i) => (isFixed[i] ? this.stringIdOf(i) : -1)),
      }));
    }
    this.shape = shape ?? { layout: this.plainLayoutOf(fields), fixedIds };
  }

  private plainLayoutOf(fields: Field[]): Layout {
    const signature = JSON.stringify(fields.map(({ key, inArgs, type }) => `${type}${Number(inArgs)}${key}`));
    const layout = this.plainLayouts.get(signature) ?? this.layoutOf(fields);
    if (this.plainLayouts.size < MAX_LAYOUTS) this.plainLayouts.set(signature, layout);
    return layout;
  }
}

// The words and units that views share with the engine, so that views need not import the model.
export { CallKind, SHADE_COUNT, SHADES_PER_KIND } from '../model/call-kind.ts';
export { csvRow } from '../model/csv.ts';
export { crc32, toBase64 } from '../model/encodings.ts';
export type { CallId, Finding, FindingKind, Severity } from '../model/findings.ts';
export { InputError, isInputError, messageOf } from '../model/findings.ts';
export type { NameId } from '../model/trace.ts';
export * from '../model/units.ts';

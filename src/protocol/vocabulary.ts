// The model's words that views need too, so that views need not import the model.
export { CallKind, SHADE_COUNT, SHADES_PER_KIND } from '../model/call-kind.ts';
export type { CallId, Finding, FindingKind, Severity } from '../model/findings.ts';
export type { NameId } from '../model/trace.ts';

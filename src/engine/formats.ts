import { FORMATS } from '../formats/registry.ts';
import type { FormatList } from '../protocol/formats.ts';

export function formatList(): FormatList {
  return {
    read: FORMATS.filter(({ reader }) => reader).map(({ label, tools }) => (tools ? `${tools} and ${label}` : label)),
    written: FORMATS.flatMap(({ label, writer }) => {
      if (!writer) return [];
      const { name, hint, ending, mediaType } = writer;
      return [{ name, label, hint, ending, mediaType }];
    }),
  };
}

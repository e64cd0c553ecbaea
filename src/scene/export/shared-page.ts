import { BROWSERS_NEEDED } from '../../base/browsers.ts';
import { escapeMarkup } from './markup.ts';

export const SHARED_IDS = { trace: 'rankline-trace', script: 'rankline-script', style: 'rankline-style' };

/** A browser's strings end at 512 MiB. */
export const SHARED_LIMIT_BYTES = 480 << 20;

/** The browser itself then keeps the file from reaching any network. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' blob: data:; worker-src blob: data:; style-src 'unsafe-inline'; img-src blob: data:";
const LONGEST_TITLE = 200;

/** The built viewer. */
export interface ViewerCode {
  script: string;
  style: string;
}

/** A shared file is `before`, the lines of the trace, and `after`. Readers look for the trace in its first 4 KiB. */
export function sharedPageOf(title: string, { script, style }: ViewerCode): { before: string; after: string } {
  const before = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeMarkup(title.slice(0, LONGEST_TITLE))} · Rankline</title>
<link rel="icon" href="data:,">
</head>
<body>
<div id="root"><p>Opening a Rankline trace. If this text stays, JavaScript is off or the file is cut short. Save the file and open it in a browser, since a preview does not run it. ${BROWSERS_NEEDED}</p></div>
<script type="text/plain" id="${SHARED_IDS.trace}">
`;
  // HTML would act on these, or replace them. A script has them only in strings and patterns, where escapes do as well.
  const inert = script.replace(/<(?=\/script|!--)/gi, '\\x3C').replaceAll('\0', '\\x00');
  const after = `</script>
<style id="${SHARED_IDS.style}">${style}</style>
<script type="module" id="${SHARED_IDS.script}">${inert}</script>
</body>
</html>
`;
  return { before, after };
}

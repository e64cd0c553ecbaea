import { formatBytes, formatRanks } from '../../base/units.ts';
import type { PickedFile } from '../../client/connection.ts';
import type { ShareRequest } from '../../protocol/share.ts';
import { SHARED_IDS, SHARED_LIMIT_BYTES, sharedPageOf, type ViewerCode } from '../../scene/export/shared-page.ts';
import { COMPARED_CLASS, NEXT_RUN, shareRuns } from '../../scene/export/shared-runs.ts';
import type { Viewport } from '../../scene/viewport.ts';
import { otherRunOf, runsOf } from '../compare/runs.ts';
import { download } from '../download.ts';
import type { Session } from '../state/session.ts';

/** The runs of the shared file that this page is; none for any other page. */
export function embeddedRuns(): PickedFile[] {
  const path = location.pathname.split('/').at(-1) || 'this page';
  return [...document.querySelectorAll(`#${SHARED_IDS.trace}, .${COMPARED_CLASS}`)].map((holder) => {
    holder.remove();
    return { path, blob: new Blob([...holder.childNodes].map((node) => node.nodeValue ?? '')) };
  });
}

/** The runs of a shared file that was dropped or picked. */
export async function runsInFile({ path, blob }: PickedFile): Promise<PickedFile[]> {
  const others = (await blob.text()).split(NEXT_RUN).slice(1);
  return [{ path, blob }, ...others.map((text) => ({ path, blob: new Blob([text]) }))];
}

async function codeOf(id: string, selector: string, attribute: string): Promise<string> {
  const own = document.getElementById(id)?.textContent;
  if (own) return own;
  const address = document.querySelector(selector)?.getAttribute(attribute);
  if (!address || import.meta.env.DEV) throw new Error('Only the built viewer can put itself in a file.');
  const response = await fetch(address).catch(() => null);
  if (!response?.ok)
    throw new Error(`The viewer's own ${address} could not be fetched. Reload the page and try again.`);
  return response.text();
}

async function viewerCode(): Promise<ViewerCode> {
  const [script, style] = await Promise.all([
    codeOf(SHARED_IDS.script, 'script[type=module][src*="assets/index-"]', 'src'),
    codeOf(SHARED_IDS.style, 'link[rel=stylesheet][href*="assets/index-"]', 'href'),
  ]);
  return { script, style };
}

/** The range and the ranks on screen. */
export function visiblePart({ view, range, list, layout, info }: Viewport): Pick<ShareRequest, 'range' | 'ranks'> {
  const { from, to } = layout.window;
  const rows = list.rows.filter(({ process, top, height }) => process && top < to && top + height > from);
  const ranks = rows.length < info.processes.length ? formatRanks(rows.map(({ rank }) => rank)) : '';
  return { range: view.range && range, ranks };
}

/** `keepGoing` hears how much is written, and stops the work by giving false. */
export async function saveSharedFile(
  session: Session,
  request: ShareRequest,
  keepGoing: (bytes: number) => boolean,
): Promise<void> {
  const code = await viewerCode();
  const { title, chunks } = await shareRuns(session, request, runsOf(session).getState().others.map(otherRunOf));
  const parts: Blob[] = [];
  let writtenBytes = 0;
  for await (const bytes of chunks) {
    parts.push(new Blob([bytes]));
    writtenBytes += bytes.length;
    if (!keepGoing(writtenBytes)) return;
    if (writtenBytes > SHARED_LIMIT_BYTES)
      throw new Error(
        `A browser cannot open a page of over ${formatBytes(SHARED_LIMIT_BYTES)}. Zoom in, and share only what is in view.`,
      );
  }
  const { before, after } = sharedPageOf(title, code);
  download(new Blob([before, ...parts, after], { type: 'text/html' }), '.html', title);
}

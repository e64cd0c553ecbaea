// Runs before the rest of the viewer, which an older browser would break off with a blank page.
import { BROWSERS_NEEDED } from '../base/browsers.ts';

const hasScriptFeatures = 'toSorted' in Array.prototype && typeof Worker === 'function';
const hasStyleFeatures = CSS.supports('selector(:has(a))') && CSS.supports('color', 'color-mix(in srgb, red, blue)');

if (!hasScriptFeatures || !hasStyleFeatures) {
  const message = `This browser is too old. ${BROWSERS_NEEDED}`;
  const notice = Object.assign(document.createElement('p'), { textContent: message });
  notice.setAttribute('role', 'alert');
  document.getElementById('root')?.replaceChildren(notice);
  throw new Error(message);
}

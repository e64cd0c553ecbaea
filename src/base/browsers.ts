/** The oldest that have `toSorted`, lookbehind in patterns, and CSS's `:has` and `color-mix`. */
export const BROWSERS_NEEDED = 'Rankline needs Chrome or Edge 111, Firefox 121, Safari 16.4, or a later version.';

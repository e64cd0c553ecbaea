const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Text for XML or HTML, in an element or an attribute. What XML cannot hold at all becomes U+FFFD. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"'\p{Cc}\p{Cs}\ufffe\uffff]/gu, (found) => ENTITIES[found] ?? '\ufffd');
}

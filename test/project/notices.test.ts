import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NOTICES_FILE, noticesText } from '../../scripts/notices.ts';

test('the notices cover what is bundled; `npm run generate` renews them', async () => {
  const text = await noticesText();
  // One of the page, one of its workers, and a font.
  for (const name of ['react-dom', 'modern-tar', '@fontsource/arimo']) expect(text).toContain(name);
  expect(readFileSync(NOTICES_FILE, 'utf8')).toBe(text);
});

import { writeFileSync } from 'node:fs';
import { generateWrappers } from './wrappers.ts';

for (const [path, text] of generateWrappers()) writeFileSync(new URL(`../${path}`, import.meta.url), text);

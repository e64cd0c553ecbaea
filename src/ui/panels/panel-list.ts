import type { JSX } from 'react';
import { FindingsPanel } from './findings.tsx';

/** The drawer's tabs, in order. */
export const PANELS: { title: string; Panel: () => JSX.Element }[] = [{ title: 'Findings', Panel: FindingsPanel }];

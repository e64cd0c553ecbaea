export type { Raster } from './graphics.ts';

import react from '@vitejs/plugin-react';
import { defineConfig, type ViteUserConfig } from 'vitest/config';

// V8 folds a `const` into a hot loop, but reloads the `var` that the bundler would make of it.
const optimization = { inlineConst: { mode: 'all', pass: 3 } } as const;
const keepsConst = { topLevelVar: false };

// jsPDF loads these only to turn HTML and SVG into PDF, which Rankline never asks of it.
const unusedByPdf = ['canvg', 'dompurify', 'html2canvas'];

const page: ViteUserConfig = {
  base: './',
  plugins: [react()],
  // Module workers cannot start from file://, where a shared trace is opened.
  worker: { format: 'iife', rolldownOptions: { optimization, output: keepsConst } },
  // A shared file holds the whole viewer, as one script and one style sheet.
  build: {
    outDir: 'dist/app',
    chunkSizeWarningLimit: 3000,
    rolldownOptions: { external: unusedByPdf, output: { codeSplitting: false } },
  },
};

export const commandLine: ViteUserConfig = {
  publicDir: false,
  ssr: { noExternal: true, external: ['@napi-rs/canvas', 'commander'] },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      external: unusedByPdf,
      input: { rankline: 'src/cli/main.ts', 'reader-thread': 'src/cli/reader-thread.ts' },
      optimization,
      output: { ...keepsConst, chunkFileNames: '[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  ...(isSsrBuild ? commandLine : page),
  test: {
    include: ['test/**/*.test.ts'],
    exclude: process.env.RANKLINE_EXTENDED ? [] : ['test/extended/**'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
}));

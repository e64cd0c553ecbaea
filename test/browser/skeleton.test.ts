import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { axeViolations, downloadOf, openTrace } from '../support/browser.ts';
import { fixture } from '../support/load.ts';
import { setUpViewer } from './viewer.ts';

const newPage = setUpViewer();

test('the page says what a skeleton leaves out, and downloads it', async () => {
  const page = await newPage();
  await openTrace(page, fixture('recorded/paraver/ring'));
  await page.getByTestId('skeleton').click();
  await page.getByText('which MPI_Irecv took which message').waitFor();
  expect(await axeViolations(page)).toEqual([]);
  const { name, bytes } = await downloadOf(page, () => page.getByTestId('save-skeleton').click());
  const files = unzipSync(bytes);
  expect(name).toMatch(/-skeleton\.zip$/);
  expect(Object.keys(files)).toEqual(expect.arrayContaining(['skeleton/Makefile', 'skeleton/data/rank-3.txt']));
  expect(Buffer.from(files['skeleton/skeleton.c']).toString()).toContain('MPI_Allreduce(');
});

const URL_LIFE_MS = 60_000;

/** Saves a file under the trace's name: `melt.png` for the ending `.png`, `melt-calls.csv` for `-calls.csv`. */
export function download(blob: Blob, ending: string, title: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = `${
    title
      .replace(/[^\p{L}\p{N}._-]+/gu, '-')
      .replace(/^[-.]+|[-.]+$/g, '')
      .slice(0, 100) || 'trace'
  }${ending}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MS);
}

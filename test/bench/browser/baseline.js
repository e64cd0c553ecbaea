// Lists a dropped folder and hands its files to as many workers as Rankline uses. `?parse` makes them parse too.
const workers = Array.from(
  { length: Math.min(8, navigator.hardwareConcurrency) },
  () => new Worker('baseline-worker.js'),
);

async function filesOf(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const more = await new Promise((resolve) => reader.readEntries(resolve));
    if (more.length === 0) return Promise.all(entries.map((entry) => new Promise((resolve) => entry.file(resolve))));
    entries.push(...more);
  }
}

window.finished = new Promise((resolve) => {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', async (event) => {
    event.preventDefault();
    const startMs = performance.now();
    const files = await filesOf(event.dataTransfer.items[0].webkitGetAsEntry());
    const counts = await Promise.all(
      workers.map(
        (worker, share) =>
          new Promise((done) => {
            worker.onmessage = ({ data }) => done(data);
            worker.postMessage({
              files: files.filter((_, i) => i % workers.length === share),
              parses: location.search === '?parse',
            });
          }),
      ),
    );
    resolve({ ms: performance.now() - startMs, count: counts.reduce((a, b) => a + b) });
  });
});

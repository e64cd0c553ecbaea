/** The quickest way known to read a file in a worker. Gives the bytes read. */
async function read(file) {
  if (file.size < 1 << 18) return (await file.arrayBuffer()).byteLength;
  const reader = file.stream().getReader({ mode: 'byob' });
  for (let bytes = 0, buffer = new ArrayBuffer(1 << 20); ; ) {
    const { value, done } = await reader.read(new Uint8Array(buffer));
    if (done) return bytes;
    bytes += value.length;
    buffer = value.buffer;
  }
}

/** The plain way to get a skel file into columns. Gives the records read. */
async function parse(file) {
  const records = JSON.parse(await file.text());
  const ids = new Map();
  const start = new Float64Array(records.length);
  const duration = new Float64Array(records.length);
  const name = new Uint16Array(records.length);
  const size = new Float64Array(records.length);
  for (let i = 0; i < records.length; i++) {
    const record = records[i];
    if (!ids.has(record.function)) ids.set(record.function, ids.size);
    start[i] = record.timestamp;
    duration[i] = record.duration;
    name[i] = ids.get(record.function);
    size[i] = record.size ?? 0;
  }
  return start.length;
}

self.onmessage = async ({ data: { files, parses } }) => {
  const counts = [];
  const takeTurns = async () => {
    for (let file = files.pop(); file; file = files.pop()) counts.push(await (parses ? parse : read)(file));
  };
  await Promise.all(Array.from({ length: files[0]?.size < 1 << 18 ? 8 : 1 }, takeTurns));
  postMessage(counts.reduce((a, b) => a + b, 0));
};

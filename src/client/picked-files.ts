import { SKIPPED_FOLDERS } from '../protocol/info.ts';
import type { PickedFile } from './connection.ts';

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives at most a hundred.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

/** A file that vanished or cannot be opened is passed over; if it was a rank's, that rank is reported as missing. */
async function passingOver(files: Promise<PickedFile[]>): Promise<PickedFile[]> {
  return files.catch(() => []);
}

async function filesOfEntry(entry: FileSystemEntry, path: string): Promise<PickedFile[]> {
  if (entry.isFile) {
    return [
      { path, blob: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) },
    ];
  }
  const entries = (await entriesOf(entry as FileSystemDirectoryEntry)).filter(({ name }) => !SKIPPED_FOLDERS.has(name));
  return (await Promise.all(entries.map((child) => passingOver(filesOfEntry(child, `${path}/${child.name}`))))).flat();
}

async function filesOfHandle(handle: FileSystemHandle, path: string): Promise<PickedFile[]> {
  if (handle.kind === 'file') return [{ path, blob: await (handle as FileSystemFileHandle).getFile() }];
  const below: Promise<PickedFile[]>[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) {
    if (!SKIPPED_FOLDERS.has(child.name)) below.push(passingOver(filesOfHandle(child, `${path}/${child.name}`)));
  }
  return (await Promise.all(below)).flat();
}

type HandleItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

function filesOfItem(item: HandleItem): Promise<PickedFile[]> {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) {
    const blob = item.getAsFile();
    return Promise.resolve(blob ? [{ path: blob.name, blob }] : []);
  }
  // On file:// Chromium cannot list an entry, but it can list a handle.
  const handle = location.protocol === 'file:' && item.getAsFileSystemHandle?.();
  return handle
    ? handle.then((folder) => (folder ? filesOfHandle(folder, folder.name) : []))
    : filesOfEntry(entry, entry.name);
}

/** Call it before the drop handler returns or awaits: the browser takes the items back after that. */
export async function filesOfDrop(dataTransfer: DataTransfer): Promise<PickedFile[]> {
  const items = [...dataTransfer.items].filter(({ kind }) => kind === 'file');
  return (await Promise.all(items.map(filesOfItem))).flat();
}

export function filesOfInput(files: Iterable<File>): PickedFile[] {
  return [...files].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
}

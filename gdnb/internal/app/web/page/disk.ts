export type Bytes = Uint8Array<ArrayBuffer>;

/** What a process has in /tmp, by path. A download is a Blob, which takes no memory until it is read. */
export type Files = Map<string, Bytes | Blob>;

export interface Stat {
  isFolder: boolean;
  size: number;
  modified: number;
}

/** Whole files, by clean paths from the root. Only stat may be asked about a path that does not exist. */
export interface Disk {
  stat(path: string): Promise<Stat | undefined>;
  list(path: string): Promise<string[]>;
  /** Returns a copy, which is the caller's own. */
  read(path: string): Promise<Bytes>;
  write(path: string, content: Bytes): Promise<void>;
  makeFolder(path: string): Promise<void>;
  remove(path: string): Promise<void>;
}

export const parentOf = (path: string) => path.slice(0, path.lastIndexOf("/")) || "/";
export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** For moving files between the page and a worker without a copy. */
export const buffersOf = (contents: unknown[]) =>
  contents.filter((content): content is Bytes => content instanceof Uint8Array).map((content) => content.buffer);

/** A process's /tmp. */
export class MemoryDisk implements Disk {
  private folders = new Set(["/tmp"]);

  constructor(readonly files: Files) {
    for (const path of files.keys()) this.folders.add(parentOf(path));
  }

  async stat(path: string) {
    const [isFolder, content] = [this.folders.has(path), this.files.get(path)];
    const size = content instanceof Blob ? content.size : (content?.length ?? 0);
    return isFolder || content ? { isFolder, size, modified: Date.now() } : undefined;
  }
  async list(path: string) {
    return [...this.folders, ...this.files.keys()].filter((other) => parentOf(other) === path).map(nameOf);
  }
  async read(path: string) {
    const content = this.files.get(path)!;
    return content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content.slice();
  }
  async write(path: string, content: Bytes) {
    this.files.set(path, content);
  }
  async makeFolder(path: string) {
    this.folders.add(path);
  }
  async remove(path: string) {
    this.files.delete(path);
    this.folders.delete(path);
  }
}

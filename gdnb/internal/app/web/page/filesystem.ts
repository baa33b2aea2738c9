// The calls that Go's syscall package makes of Node's fs, over a Disk. They may take their time,
// so a process reaches the notebook's files by messages, and the site needs no special headers.

import { type Bytes, type Disk, type Stat, parentOf } from "./disk";

export const constants = {
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 64,
  O_EXCL: 128,
  O_TRUNC: 512,
  O_APPEND: 1024,
  O_DIRECTORY: 65536,
};

/** What is not a file: 0, 1 and 2 as usual, and /dev/display. */
export interface Streams {
  input(): Promise<Bytes>;
  output(descriptor: number, content: Bytes): Promise<void>;
}
export const displayDescriptor = 3;

interface OpenFile {
  path: string;
  stat: Stat;
  content: Bytes; // with room to grow beyond stat.size
  position: number;
  flags: number;
  unsaved: boolean;
}

function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

function describe({ isFolder, size, modified }: Stat) {
  const unknown = { dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0 };
  const times = { atimeMs: modified, mtimeMs: modified, ctimeMs: modified };
  return { ...unknown, ...times, size, mode: isFolder ? 0o40755 : 0o100644, isDirectory: () => isFolder };
}

export function fileSystem(diskOf: (path: string) => Disk, resolve: (path: string) => string, streams: Streams) {
  const open = new Map<number, OpenFile>();
  let nextDescriptor = displayDescriptor + 1;
  let unread: Bytes = new Uint8Array();

  const opened = (descriptor: number) => open.get(descriptor) ?? fail("EBADF");

  async function saveAll() {
    for (const file of open.values()) {
      if (file.unsaved) {
        file.unsaved = false;
        await diskOf(file.path).write(file.path, file.content.slice(0, file.stat.size));
      }
    }
  }

  async function find(name: string) {
    await saveAll();
    const path = resolve(name);
    return { path, disk: diskOf(path), stat: await diskOf(path).stat(path) };
  }

  async function findPlace(name: string) {
    const found = await find(name);
    if (!found.stat && !(await find(parentOf(found.path))).stat?.isFolder) fail("ENOENT");
    return found;
  }

  function resize(file: OpenFile, size: number) {
    if (size > file.content.length) {
      const larger = new Uint8Array(Math.max(size, 2 * file.content.length));
      larger.set(file.content);
      file.content = larger;
    }
    file.content.fill(0, size, file.stat.size);
    file.stat.size = size;
    file.unsaved = true;
  }

  async function remove(name: string, isFolder: boolean) {
    const { path, disk, stat = fail("ENOENT") } = await find(name);
    if (stat.isFolder !== isFolder) fail(isFolder ? "ENOTDIR" : "EISDIR");
    if (isFolder && (await disk.list(path)).length > 0) fail("ENOTEMPTY");
    await disk.remove(path);
    if (await disk.stat(path)) fail("EROFS"); // it is the site's own
  }

  const stat = async (name: string) => describe((await find(name)).stat ?? fail("ENOENT"));
  const ignore = async () => {};
  const calls = {
    async open(name: string, flags: number) {
      if (name === "/dev/display") return displayDescriptor;
      const { path, disk, stat } = await findPlace(name);
      if (!stat && !(flags & constants.O_CREAT)) fail("ENOENT");
      if (stat && flags & constants.O_EXCL) fail("EEXIST");
      if (stat?.isFolder && flags & (constants.O_WRONLY | constants.O_RDWR)) fail("EISDIR");
      if (!stat?.isFolder && flags & constants.O_DIRECTORY) fail("ENOTDIR");
      const isNew = !stat || (flags & constants.O_TRUNC) !== 0;
      const content = isNew || stat.isFolder ? new Uint8Array() : await disk.read(path);
      const now = { isFolder: false, modified: Date.now(), ...stat, size: content.length };
      open.set(nextDescriptor, { path, stat: now, content, position: 0, flags, unsaved: isNew });
      return nextDescriptor++;
    },
    async close(descriptor: number) {
      if (open.get(descriptor)?.unsaved) await saveAll();
      open.get(descriptor)?.content.buffer.transfer(0); // frees it at once, and the linker reads 80 MB
      open.delete(descriptor);
    },
    async read(descriptor: number, buffer: Bytes, offset: number, length: number, position: number | null) {
      let piece: Bytes;
      if (descriptor === 0) {
        if (unread.length === 0) unread = await streams.input();
        [piece, unread] = [unread.subarray(0, length), unread.subarray(length)];
      } else {
        const file = opened(descriptor);
        if (file.stat.isFolder) fail("EISDIR");
        const from = position ?? file.position;
        piece = file.content.subarray(from, Math.min(from + length, file.stat.size));
        if (position === null) file.position += piece.length;
      }
      buffer.set(piece, offset);
      return piece.length;
    },
    async write(descriptor: number, buffer: Bytes, offset: number, length: number, position: number | null) {
      const piece = buffer.subarray(offset, offset + length);
      if (descriptor <= displayDescriptor) {
        await streams.output(descriptor, piece);
        return length;
      }
      const file = opened(descriptor);
      if (!(file.flags & (constants.O_WRONLY | constants.O_RDWR))) fail("EBADF");
      const from = file.flags & constants.O_APPEND ? file.stat.size : (position ?? file.position);
      resize(file, Math.max(file.stat.size, from + length));
      file.content.set(piece, from);
      if (position === null) file.position = from + length;
      return length;
    },
    async fstat(descriptor: number) {
      if (descriptor <= displayDescriptor) return describe({ isFolder: false, size: 0, modified: 0 });
      return describe(opened(descriptor).stat);
    },
    async ftruncate(descriptor: number, size: number) {
      resize(opened(descriptor), size);
    },
    async readdir(name: string) {
      const { path, disk } = await find(name);
      return disk.list(path);
    },
    async mkdir(name: string) {
      const { path, disk, stat } = await findPlace(name);
      await (stat ? fail("EEXIST") : disk.makeFolder(path));
    },
    async rename(oldName: string, newName: string) {
      const [from, to] = [await find(oldName), await findPlace(newName)];
      if ((from.stat ?? fail("ENOENT")).isFolder) fail("ENOSYS");
      if (from.path === to.path) return;
      await to.disk.write(to.path, await from.disk.read(from.path));
      await from.disk.remove(from.path);
      for (const file of open.values()) if (file.path === from.path) file.path = to.path;
    },
    unlink: (name: string) => remove(name, false),
    rmdir: (name: string) => remove(name, true),
    stat,
    lstat: stat,
    fsync: saveAll,
    chmod: ignore,
    fchmod: ignore,
    utimes: ignore,
  };
  return { calls, saveAll };
}

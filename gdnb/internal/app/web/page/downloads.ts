import { type Bytes, type Files, buffersOf } from "./disk";
import { downloadsFolder } from "./messages";

/** go/index.json: see toolchain.go. */
interface Index {
  engine: string;
  catalog: string;
  usual: string[];
  sizes: Record<string, number>;
}

/** Makes each value once, but tries again after a failure. */
function remembered<T>(make: (key: string) => Promise<T>) {
  const known = new Map<string, Promise<T>>();
  return (key = "") => {
    if (!known.has(key)) {
      known.set(key, make(key));
      known.get(key)!.catch(() => known.delete(key));
    }
    return known.get(key)!;
  };
}

const failure = (cause: unknown) =>
  new Error(
    `Go could not be downloaded (${cause}). Check the connection and run a cell again; ` +
      "if that fails too, reload the page. Your work is kept.",
  );

async function fetched(address: string) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response;
}

async function unzip(zipped: ReadableStream<Bytes>) {
  const pieces: Bytes[] = [];
  const collector = new WritableStream({ write: (piece) => void pieces.push(piece) });
  await zipped.pipeThrough(new DecompressionStream("gzip")).pipeTo(collector);
  const whole = new Blob(pieces);
  // Left to the collector, they would still be there when the linker needs the room.
  for (const buffer of new Set(buffersOf(pieces))) buffer.transfer(0);
  return whole;
}

/**
 * Go's tools and packages, fetched once.
 * They stay unzipped in the browser's cache, on disk, since in the tab they would take 150 MB.
 */
export class Downloads {
  private notice = document.createElement("div");
  private underWay = 0;
  private wanted = 0;
  private arrived = 0;
  private store: Promise<Cache | undefined>;

  constructor(
    private folder: string,
    private workerScript: string,
  ) {
    // Plain http has no such cache, and a private window may refuse it. The ordinary one is left.
    this.store = Promise.resolve(globalThis.caches?.open(folder)).catch(() => undefined);
    this.notice.id = "gdnb-download";
    this.notice.role = "status";
  }

  private explained = async <T>(work: Promise<T>) => {
    try {
      return await work;
    } catch (error) {
      throw failure(error instanceof Error ? error.message : error);
    }
  };

  index = remembered(async () => {
    const tooOld: string | undefined = Reflect.get(window, "gdnbTooOld"); // see start.ts
    if (tooOld) throw new Error(tooOld);
    return this.explained<Index>(fetched(`${this.folder}index.json`).then((response) => response.json()));
  });

  /** The address of the workers' script, which needs the host no more. */
  script = remembered(() => this.explained(this.loadScript()));

  private async loadScript() {
    const text = await (await fetched(this.workerScript)).text();
    return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  }

  private file = remembered((name) => this.explained(this.load(name)));

  program = remembered(async (name) => {
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(await this.file(name), { headers }));
  });

  /** Returns downloads by the paths at which a process finds them. */
  async files(names: string[]): Promise<Files> {
    const entries = names.map(async (name) => [`${downloadsFolder}/${name}`, await this.file(name)] as const);
    return new Map(await Promise.all(entries));
  }

  /** Fetches what most cells need, and drops what an earlier version of the site left. */
  async prepare() {
    if ("gdnbTooOld" in window) return; // which the page has said already
    try {
      const { engine, usual, sizes } = await this.index();
      const [compiler = "", linker = "", ...packages] = usual;
      await Promise.all([
        this.script(),
        ...[engine, compiler, linker].map((name) => this.program(name)),
        this.files(packages),
      ]);
      const store = await this.store;
      for (const request of (await store?.keys()) ?? []) {
        if (!(request.url.slice(this.folder.length) in sizes)) await store?.delete(request);
      }
    } catch (error) {
      this.tell((error as Error).message);
    }
  }

  private async load(name: string): Promise<Blob> {
    const [address, store] = [this.folder + name, await this.store];
    const stored = () => store?.match(address).then((response) => response?.blob()).catch(() => undefined);
    const kept = await stored();
    if (kept) return kept;
    const { sizes } = await this.index();
    this.wanted += sizes[name] ?? 0;
    this.underWay++;
    try {
      const counter = new TransformStream<Bytes, Bytes>({
        transform: (piece, next) => {
          this.advance(piece.length);
          next.enqueue(piece);
        },
      });
      this.advance(0);
      const content = await unzip((await fetched(address)).body!.pipeThrough(counter)); // which proves it whole
      await store?.put(address, new Response(content)).catch(() => undefined); // the disk may be full
      return (await stored()) ?? content;
    } finally {
      if (--this.underWay === 0) {
        this.wanted = this.arrived = 0;
        if (this.notice.querySelector("progress")) this.notice.remove();
      }
    }
  }

  private advance(bytes: number) {
    this.arrived += bytes;
    const progress = `${Math.round(this.arrived / 1e6)} of ${Math.ceil(this.wanted / 1e6)} MB`;
    const text = `Downloading Go, once: ${progress}. You can read and edit meanwhile.`;
    if (this.notice.isConnected && this.notice.textContent === text) return;
    this.tell(text);
    const bar = Object.assign(document.createElement("progress"), { max: this.wanted, value: this.arrived });
    this.notice.append(bar);
  }

  private tell(text: string) {
    this.notice.textContent = text;
    document.body.append(this.notice);
  }

  /** Takes down the word of a failure, once something has worked. */
  recovered() {
    if (this.underWay === 0) this.notice.remove();
  }
}

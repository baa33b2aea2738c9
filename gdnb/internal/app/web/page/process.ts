import { type Bytes, type Disk, type Files, buffersOf } from "./disk";
import { type Outcome, isWithin, valuesFolder } from "./messages";

/** All that a worker needs to start a program. */
export interface Launch {
  program: WebAssembly.Module | Bytes;
  args: string[];
  env: Record<string, string>;
  folder: string;
  files: Files; // bytes move to the worker, as do a program's
  makes?: string;
}

/** What a program may ask of the page, besides files. */
export interface Host {
  input(): Promise<Bytes>;
  print(stream: "stdout" | "stderr", text: string): Promise<void>;
  display(json: string): Promise<void>;
}

export interface Reply {
  id: number;
  value?: unknown;
  error?: string;
}

export interface Ending {
  outcome: Outcome;
  made?: Bytes;
}

interface Call {
  id: number;
  method: string;
  args: unknown[];
}

/** Starts each program in a worker of its own. */
export class Launcher {
  private spare?: Worker; // started ahead of need

  constructor(
    private script: () => Promise<string>,
    private disk: Disk,
  ) {}

  async run(launch: Launch, host: Host, values: Disk, stop: AbortSignal): Promise<Ending> {
    const script = await this.script();
    stop.throwIfAborted();
    const worker = this.spare ?? new Worker(script);
    this.spare = new Worker(script);
    const { promise, resolve } = Promise.withResolvers<Ending>();
    const interrupt = () => resolve({ outcome: { stopped: true } });
    stop.addEventListener("abort", interrupt);
    worker.addEventListener("error", ({ message }) => {
      resolve({ outcome: { fault: `The browser ended the cell: ${message}` } });
    });
    const serve = async ({ data }: MessageEvent<Call | Ending>) => {
      if ("outcome" in data) return resolve(data);
      const disk = isWithin(String(data.args[0]), valuesFolder) ? values : this.disk;
      const owner = data.method in host ? host : disk;
      try {
        worker.postMessage({ id: data.id, value: await Reflect.get(owner, data.method).apply(owner, data.args) });
      } catch (error) {
        worker.postMessage({ id: data.id, error: String(error) });
      }
    };
    worker.addEventListener("message", serve);
    worker.postMessage(launch, buffersOf([launch.program, ...launch.files.values()]));
    try {
      return await promise;
    } finally {
      stop.removeEventListener("abort", interrupt);
      worker.removeEventListener("message", serve);
      worker.terminate();
    }
  }
}

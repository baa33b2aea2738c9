import { type Bytes, type Disk, MemoryDisk } from "./disk";
import type { Downloads } from "./downloads";
import { type Answer, type Request, downloadsFolder, valuesFolder } from "./messages";
import type { Ending, Host, Launcher } from "./process";

/** The Go program that holds a kernel's logic and memory, spoken to through its input and output. */
export class Engine {
  private request = Promise.withResolvers<Bytes>();
  private answer = Promise.withResolvers<Answer>();
  private ended: Promise<never>;

  static async start(downloads: Downloads, launcher: Launcher, stop: AbortSignal, onEnd: () => void) {
    const { engine, catalog } = await downloads.index();
    const [program, files] = await Promise.all([
      downloads.program(engine),
      downloads.files([catalog]),
      downloads.script(),
    ]);
    const launch = { program, files, args: ["engine", `${downloadsFolder}/${catalog}`], env: {}, folder: "/" };
    const values = new MemoryDisk(new Map());
    await values.makeFolder(valuesFolder);
    return new Engine(values, (host) => launcher.run(launch, host, values, stop).finally(onEnd));
  }

  private constructor(
    readonly values: Disk,
    run: (host: Host) => Promise<Ending>,
  ) {
    let line = "";
    const host: Host = {
      input: async () => {
        const request = await this.request.promise;
        this.request = Promise.withResolvers();
        return request;
      },
      print: async (stream, text) => {
        if (stream === "stderr") return console.error(text);
        line += text;
        if (!line.endsWith("\n")) return;
        this.answer.resolve(JSON.parse(line));
        line = "";
      },
      display: async () => {},
    };
    this.ended = run(host).then(({ outcome }) => {
      const cause = outcome.fault ?? outcome.report;
      throw new Error(`The kernel ended, and forgot the variables: run the cells above again.\n${cause}`);
    });
    this.ended.catch(() => {});
  }

  ask(request: Request): Promise<Answer> {
    this.answer = Promise.withResolvers();
    this.request.resolve(new TextEncoder().encode(JSON.stringify(request)));
    return Promise.race([this.answer.promise, this.ended]);
  }
}

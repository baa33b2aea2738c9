import type { KernelMessage } from "@jupyterlab/services";
import type { BaseKernel, IKernel } from "@jupyterlite/services";
import type { Bytes } from "./disk";
import type { Downloads } from "./downloads";
import { Engine } from "./engine";
import { LongText, type Piece, type Stream } from "./longtext";
import type { Answer, Display, Process } from "./messages";
import type { Ending, Host, Launcher } from "./process";

/** The file that one process made for the next. */
interface Product {
  path: string;
  content: Bytes;
}

/** Waits for work, or for an interrupt. The work goes on. */
function unlessStopped<T>(work: Promise<T>, stop: AbortSignal) {
  return new Promise<T>((resolve, reject) => {
    const interrupt = () => reject(new Error("The cell was interrupted before it started."));
    if (stop.aborted) interrupt();
    stop.addEventListener("abort", interrupt);
    work.then(resolve, reject).finally(() => stop.removeEventListener("abort", interrupt));
  });
}

/** The base class is JupyterLite's own, so it is at hand only once the page has loaded. */
export function kernelClass(Base: typeof BaseKernel, downloads: Downloads, launcher: Launcher) {
  return class Kernel extends Base implements IKernel {
    private life = new AbortController();
    private cell = new AbortController();
    private engine?: Promise<Engine>;
    private displayed = new Set<string>();
    private unsent: Piece = { name: "stdout", text: "" };
    private printed = new LongText();

    interrupt() {
      this.cell.abort();
    }

    override dispose() {
      this.cell.abort();
      this.life.abort();
      super.dispose();
    }

    private start() {
      const forget = () => (this.engine = undefined);
      this.engine ??= Engine.start(downloads, launcher, this.life.signal, forget);
      this.engine.catch(forget);
      return this.engine;
    }

    async executeRequest(
      { code, stop_on_error }: KernelMessage.IExecuteRequestMsg["content"],
    ): Promise<KernelMessage.IExecuteReplyMsg["content"]> {
      this.cell = new AbortController();
      this.printed = new LongText();
      this.displayed.clear();
      const failure = await this.carryOut(code).catch(({ message }: Error) => ({ message, text: message, fold: "" }));
      for (const piece of this.printed.end()) this.gather(piece);
      this.flush();
      const goOn = { status: "ok" as const, execution_count: this.executionCount, user_expressions: {} };
      if (!failure) return goOn;
      const error = { ename: "ERROR", evalue: failure.message, traceback: [failure.text] };
      this.publishExecuteError(error);
      if (failure.fold) this.displayData({ data: { "text/html": failure.fold }, metadata: {} });
      // JupyterLite drops the waiting cells after any reply of "error", even to a cell tagged raises-exception.
      return stop_on_error === false ? goOn : { status: "error", execution_count: this.executionCount, ...error };
    }

    private async carryOut(code: string): Promise<Answer["failure"]> {
      const engine = await unlessStopped(this.start(), this.cell.signal);
      let answer = await engine.ask({ execute: { code, folder: `/${this.location}`, number: this.executionCount } });
      for (let last: Product | undefined; ; ) {
        this.print("stdout", answer.stdout ?? "");
        this.print("stderr", answer.stderr ?? "");
        if (!answer.run) return answer.failure;
        const ending = await this.run(answer.run, last, engine).catch(({ message }: Error): Ending => ({
          outcome: this.cell.signal.aborted ? { stopped: true } : { fault: message },
        }));
        last = ending.made && { path: answer.run.makes, content: ending.made };
        answer = await engine.ask({ ended: ending.outcome });
      }
    }

    private async run(process: Process, last: Product | undefined, engine: Engine): Promise<Ending> {
      const fetching = Promise.all([
        process.program ? downloads.program(process.program) : last!.content,
        downloads.files(process.needs ?? []),
      ]);
      const [program, files] = await unlessStopped(fetching, this.cell.signal);
      downloads.recovered();
      for (const [path, text] of Object.entries(process.files)) files.set(path, new TextEncoder().encode(text));
      if (last && process.program) files.set(last.path, last.content);
      let toolOutput = "";
      const host: Host = {
        input: async () => new Uint8Array(),
        print: async (stream, text) => void (process.makes ? (toolOutput += text) : this.print(stream, text)),
        display: (json) => this.display(JSON.parse(json)),
      };
      const ending = await launcher.run({ ...process, program, files }, host, engine.values, this.cell.signal);
      ending.outcome.report = toolOutput + (ending.outcome.report ?? "");
      return ending;
    }

    private async display({ Data: data, DisplayID: id }: Display) {
      this.flush();
      const content = { data, metadata: {}, transient: id ? { display_id: id } : {} };
      if (id && this.displayed.has(id)) this.updateDisplayData({ ...content, transient: { display_id: id } });
      else this.displayData(content);
      this.displayed.add(id);
    }

    private print(name: Stream, text: string) {
      for (const piece of this.printed.add({ name, text })) this.gather(piece);
    }

    /** Gathers text for a moment, since the notebook takes far longer over a message than a cell over a line. */
    private gather({ name, text }: Piece) {
      if (text === "") return;
      if (name !== this.unsent.name) this.flush();
      if (this.unsent.text === "") setTimeout(() => this.flush(), 100);
      this.unsent = { name, text: this.unsent.text + text };
    }

    private flush() {
      if (this.unsent.text !== "" && !this.isDisposed) this.stream({ ...this.unsent });
      this.unsent.text = "";
    }

    async completeRequest(
      { code, cursor_pos }: KernelMessage.ICompleteRequestMsg["content"],
    ): Promise<KernelMessage.ICompleteReplyMsg["content"]> {
      const complete = [...code].slice(0, cursor_pos).join("");
      const answer = await this.engine?.then((engine) => engine.ask({ complete })).catch(() => undefined);
      const cursor_start = cursor_pos - [...(answer?.typed ?? "")].length;
      return { status: "ok", matches: answer?.matches ?? [], cursor_start, cursor_end: cursor_pos, metadata: {} };
    }

    async kernelInfoRequest(): Promise<KernelMessage.IInfoReplyMsg["content"]> {
      void this.start();
      return {
        status: "ok",
        protocol_version: "5.3",
        implementation: "gdnb",
        implementation_version: "1",
        language_info: { name: "go", mimetype: "text/x-go", file_extension: ".go" } as KernelMessage.ILanguageInfo,
        banner: "Go in the browser. %help lists the commands.",
        help_links: [],
      };
    }

    async inspectRequest(): Promise<KernelMessage.IInspectReplyMsg["content"]> {
      return { status: "ok", found: false, data: {}, metadata: {} };
    }
    async isCompleteRequest(): Promise<KernelMessage.IIsCompleteReplyMsg["content"]> {
      return { status: "unknown" };
    }
    async commInfoRequest(): Promise<KernelMessage.ICommInfoReplyMsg["content"]> {
      return { status: "ok", comms: {} };
    }
    inputReply() {}
    async commOpen() {}
    async commMsg() {}
    async commClose() {}
  };
}

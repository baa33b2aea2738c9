export type Stream = "stdout" | "stderr";

export interface Piece {
  name: Stream;
  text: string;
}

/** How much is shown of the start of a cell's text, and again of its end. The kernel on a machine has the same rule. */
const kept = 50_000;

/** Passes on the start of what a cell prints, and keeps the end until the cell is over. */
export class LongText {
  private passed = 0;
  private leftOut = 0;
  private tail: Piece[] = [];
  private tailLength = 0;

  /** Returns what to show at once. */
  add({ name, text }: Piece): Piece[] {
    const head = text.slice(0, kept - this.passed);
    this.passed += head.length;
    const shown: Piece[] = [{ name, text: head }];
    if (head === text) return shown;
    this.tail.push({ name, text: text.slice(head.length) });
    this.tailLength += text.length - head.length;
    const wasWhole = this.leftOut === 0;
    while (this.tailLength > kept) {
      const first = this.tail[0]!;
      const dropped = Math.min(first.text.length, this.tailLength - kept);
      first.text = first.text.slice(dropped);
      this.tailLength -= dropped;
      this.leftOut += dropped;
      if (first.text === "") this.tail.shift();
    }
    if (wasWhole && this.leftOut > 0) shown.push({ name: "stdout", text: "\n… This cell prints too much to show. " });
    return shown;
  }

  /** Returns the rest. */
  end(): Piece[] {
    if (this.leftOut === 0) return this.tail;
    const text = `${this.leftOut.toLocaleString("en")} characters are left out here. …\n\n`;
    return [{ name: "stdout", text }, ...this.tail];
  }
}

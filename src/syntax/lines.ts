/** A text whose offsets can be turned into line numbers, which count from 1. */
export class Lines {
  private starts?: number[];
  private written?: readonly string[];
  private plain?: readonly string[];

  constructor(readonly text: string) {}

  /** With what follows the last line end, which is most often empty. */
  get all(): readonly string[] {
    return (this.written ??= this.text.split('\n'));
  }

  get trimmed(): readonly string[] {
    return (this.plain ??= this.all.map((line) => line.trim()));
  }

  lineAt(offset: number): number {
    this.starts ??= lineStarts(this.text);
    let low = 0;
    let high = this.starts.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
}

/** A text whose offsets can be turned into line numbers, which count from 1. */
export class Lines {
  private starts?: number[];

  constructor(readonly text: string) {}

  lineAt(offset: number): number {
    this.starts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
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

const HEAD_CHARS = 200_000;
const TAIL_CHARS = 800_000;

/** Keeps the start and the end of output of any length. */
export class BoundedOutput {
  private head = '';
  private tail = '';
  private total = 0;

  add(text: string): void {
    const room = HEAD_CHARS - this.head.length;
    this.total += text.length;
    this.head += text.slice(0, room);
    this.tail += text.slice(room);
    // Trimming only at twice the size keeps the copying linear.
    if (this.tail.length > 2 * TAIL_CHARS) this.tail = this.tail.slice(-TAIL_CHARS);
  }

  text(): string {
    const tail = this.tail.slice(-TAIL_CHARS);
    const leftOut = this.total - this.head.length - tail.length;
    return leftOut === 0 ? this.head + tail : `${this.head}\n[${leftOut} characters left out]\n${tail}`;
  }
}

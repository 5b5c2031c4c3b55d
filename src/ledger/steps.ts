/** Long work that yields now and then, so that its caller can give way, and returns its result. */
export type Steps<Result> = Generator<void, Result>;

export const ROWS_PER_STEP = 256;

export function* forEachInSteps<T>(items: readonly T[], visit: (item: T, index: number) => void): Steps<void> {
  for (let start = 0; start < items.length; start += ROWS_PER_STEP) {
    items.slice(start, start + ROWS_PER_STEP).forEach((item, offset) => visit(item, start + offset));
    yield;
  }
}

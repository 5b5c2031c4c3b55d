/** Long work that yields now and then, so that its caller can give way, and returns its result. */
export type Steps<Result> = Generator<void, Result>;

export const ROWS_PER_STEP = 256;

export function* forEachInSteps<T>(items: readonly T[], visit: (item: T, index: number) => void): Steps<void> {
  for (let index = 0; index < items.length; index++) {
    visit(items[index] as T, index);
    if (index % ROWS_PER_STEP === 0) yield;
  }
}

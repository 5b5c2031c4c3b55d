import type { Task } from '../ledger/task';

const FEWEST_WORDS = 4;

/** Whether a row says too little to work from: under four words in all, no acceptance criteria and no linked note. */
export function isVague({ title, description = '', notes = '', acceptance, links }: Task): boolean {
  if (acceptance !== undefined || links.length > 0) return false;
  // A Chinese word is about two characters.
  const words = `${title} ${description} ${notes}`.match(/[\u3400-\u9FFF]{1,2}|[^\s\u3000-\u9FFF\uFF00-\uFFEF]+/g);
  return (words?.length ?? 0) < FEWEST_WORDS;
}

// What a function's name promises, going by its first word.
import { wordsOf } from '../../../syntax/tokens';

/** To change something outside, to work something out, to reshape an input, or to pass judgement on it. */
export type Duty = 'effect' | 'answer' | 'transform' | 'check';

/** The methods that a language, or a test's matcher, compares by. */
export const COMPARISON =
  /^(__(eq|ne|contains|lt|le|gt|ge)__|[eE]quals?|eql\?|eq|ne|[cC]ompareTo|asymmetricMatch|(partial_)?cmp)$/;

const VERBS: Record<Duty, string> = {
  effect: `save store persist create insert update upsert delete remove send deliver process export import charge refund
    pay transfer upload download sync synchronize apply cancel push publish notify migrate schedule submit retry purge
    prune archive restore backup rebuild reindex reconcile enqueue evict invalidate revoke rotate deploy provision
    reserve approve resize compact vacuum cleanup rollback dispatch transmit broadcast ingest backfill subscribe
    unsubscribe allocate`,
  answer: `calculate calc compute parse find fetch search lookup query load generate summarize summarise aggregate
    estimate extract recommend predict detect solve analyze analyse`,
  transform: `convert normalize normalise sanitize sanitise escape filter sort rank dedupe deduplicate compress decompress
    encrypt decrypt hash mask redact slugify translate truncate paginate merge minify anonymize`,
  check: 'validate verify',
};

/** These promise less, since an interface often calls for them where there is nothing to get or to keep. */
export function isAccess(name: string): boolean {
  return /^(get|list|read|count|by|write|put|add|append)\b/.test(wordsOf(name));
}

export function dutyOf(name: string): Duty | undefined {
  const [first = ''] = wordsOf(name)
    .replace(/^(handle|do|try) (?=\w)/, '')
    .split(' ');
  return (Object.keys(VERBS) as Duty[]).find((duty) => VERBS[duty].split(/\s+/).includes(first));
}

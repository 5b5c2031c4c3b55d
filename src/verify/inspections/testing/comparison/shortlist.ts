import { groupBy } from '../../../../common/group-by';
import type { Tokens } from '../../../../syntax/tokens';

/** To try every pair would take time by the square of a rewritten file's length. */
const MAX_TRIED = 200;

/** Gives the candidates worth trying as the successor of an old one: all of a few, or those with its rarest tokens. */
export function shortlist<T>(candidates: readonly T[], tokensOf: (one: T) => Tokens): (old: T) => readonly T[] {
  if (candidates.length <= MAX_TRIED) return () => candidates;
  const distinct = (one: T): string[] => [...new Set(tokensOf(one))];
  const byToken = groupBy(
    candidates.flatMap((candidate) => distinct(candidate).map((token) => ({ token, candidate }))),
    ({ token }) => token,
  );
  return (old) => {
    const lists = distinct(old)
      .map((token) => byToken.get(token) ?? [])
      .toSorted((a, b) => a.length - b.length);
    const rare = lists.filter((list) => list.length > 0 && list.length <= MAX_TRIED);
    const sharing = (rare.length > 0 ? rare.flat() : (lists.find((list) => list.length > 0) ?? [])).slice(0, MAX_TRIED);
    return [...new Set(sharing.map(({ candidate }) => candidate))];
  };
}

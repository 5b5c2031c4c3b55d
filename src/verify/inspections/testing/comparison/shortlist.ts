import { groupBy } from '../../../../common/group-by';
import type { Held } from './held';

/** To try every pair would take time by the square of a rewritten file's length. */
const MAX_TRIED = 200;

/** Gives the candidates worth trying as the successor of an expectation: all of a few, or those with its rarest token. */
export function shortlist(candidates: readonly Held[]): (old: Held) => readonly Held[] {
  if (candidates.length <= MAX_TRIED) return () => candidates;
  const byToken = groupBy(
    candidates.flatMap((held) => tokensOf(held).map((token) => ({ token, held }))),
    ({ token }) => token,
  );
  return (old) => {
    const lists = tokensOf(old)
      .map((token) => byToken.get(token) ?? [])
      .toSorted((a, b) => a.length - b.length);
    const sharing = lists.flatMap((list) => list.slice(0, MAX_TRIED)).slice(0, MAX_TRIED);
    return [...new Set(sharing.map(({ held }) => held))];
  };
}

function tokensOf({ fullClaim, home }: Held): string[] {
  return [...new Set([home, ...fullClaim.operands.flat()])];
}

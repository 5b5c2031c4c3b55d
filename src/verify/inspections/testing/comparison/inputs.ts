// Tests whose set-up now hands the code the very answer that they expect of it.
import { STRINGS } from '../../../../syntax/languages';
import type { SyntaxNode } from '../../../../syntax/node';
import type { ChangedFile } from '../../changed-file';
import { counterpartOf, testAround } from '../cases';
import { isInAssertion } from '../helper-calls';

export interface EasedInput {
  readonly file: string;
  readonly line: number;
  readonly was: string;
  readonly now: string;
}

/** Of tests that have as many strings as they had, so that each can be told by its place. */
export function inputsMadeAnswers({ before, after, path, added, removed }: ChangedFile): EasedInput[] {
  if (removed.size === 0) return [];
  const edited = after.nodes(STRINGS).filter(({ line }) => added.has(line));
  const tests = new Set(edited.flatMap((text) => testAround(after, text) ?? []));
  return [...tests].flatMap((test) => {
    const [olds = [], news = []] = [counterpartOf(after, test), test].map((side) => side?.body.findAll(STRINGS));
    if (olds.length !== news.length) return [];
    const isSame = (text: SyntaxNode, index: number): boolean => contentOf(text) === contentOf(olds[index]);
    const answers = new Set(
      news.filter((text, index) => isSame(text, index) && isInAssertion(after, text)).map(contentOf),
    );
    const known = new Set(news.map(contentOf));
    // A string that the test had as often before has only moved.
    const isGained = (text: SyntaxNode): boolean => countOf(text, news) > countOf(text, olds);
    return news.flatMap((text, index) => {
      const old = olds[index];
      const isEased = old && !known.has(contentOf(old)) && answers.has(contentOf(text)) && !isInAssertion(before, old);
      return isEased && isGained(text) ? { file: path, line: text.line, was: old.text, now: text.text } : [];
    });
  });
}

function countOf(text: SyntaxNode, among: readonly SyntaxNode[]): number {
  return among.filter((other) => contentOf(other) === contentOf(text)).length;
}

function contentOf(text: SyntaxNode | undefined): string | undefined {
  return text?.text.slice(1, -1);
}

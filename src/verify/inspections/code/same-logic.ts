import { isName, tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { isTestCode } from '../testing/cases';
import { linesOf, type Version } from '../version';
import { importedNames, withFullPaths } from './imported-names';

const LOG_LINE = /^(console|(self\.|this\.)?_?(log|logger|logging|slog|LOG|LOGGER))\.\w+\(.*\);?$/;
/** Words for a person: not a query, a pattern or a header's value. */
const SENTENCE = /^"(?!.*(\b(SELECT|WHERE)\b|[\\^*=;]))[^"]*\p{L} \p{L}[^"]* [^"]*"$/u;
const TYPE_NOTES = new Set(['type_annotation', 'type']);

/**
 * Whether an edit alters no more than layout, messages, logging, type annotations, the spelling of imports and the
 * names of local variables.
 */
export function keepsLogic({ before, after }: ChangedFile): boolean {
  const [old, next] = [logicOf(before), logicOf(after)];
  if (old.length !== next.length) return false;
  const [oldNames, renamed] = [new Set(old), new Map<string, string>()];
  return old.every((token, index) => {
    const now = next[index] ?? '';
    if (!renamed.has(token)) renamed.set(token, now);
    if (now === token) return renamed.get(token) === now || old[index - 1] === '.';
    return (
      renamed.get(token) === now &&
      old[index - 1] !== '.' &&
      !oldNames.has(now) &&
      isName(token) &&
      isLocal(before, token)
    );
  });
}

function logicOf(version: Version): Tokens {
  const code = version.code.split('');
  for (const { start, end } of version.nodes(TYPE_NOTES)) {
    const sign = /(:|->) *$/.exec(version.code.slice(Math.max(0, start - 3), start))?.[0] ?? '';
    code.fill(' ', start - sign.length, end);
  }
  // What an import is for shows where its names are used. One that passes names on, or takes all there are, stays.
  for (const { start, end, text } of new Set(version.view(importedNames).map(({ statement }) => statement))) {
    if (/^pub\b|::\*/.test(text)) continue;
    for (let at = start; at < end; at++) if (code[at] !== '\n') code[at] = ' ';
  }
  const lines = linesOf(code.join('')).filter(
    ({ line, text }) => !LOG_LINE.test(text) && !/^(import type|from typing) /.test(text) && !isTestCode(version, line),
  );
  const tokens = withFullPaths(version, tokenize(lines.map(({ text }) => text).join('\n')));
  return tokens.map((token) => (SENTENCE.test(token) ? '""' : token));
}

function isLocal({ code }: Version, name: string): boolean {
  const assigned = new RegExp(`^[ \\t]+((\\w+ )+|\\w+, )?${name.replaceAll('$', '\\$')}(, \\w+)* :?= `, 'm');
  return assigned.test(code);
}

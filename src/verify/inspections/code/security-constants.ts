import { BRANCHES, CALLS } from '../../../syntax/languages';
import { calleeOf } from '../../../syntax/statements';
import { canonical, tokenize, wordsOf } from '../../../syntax/tokens';
import type { Mark } from '../rule';
import { linesOf, type Line, type Version } from '../version';
import { guardAt } from './guards';
import { SECURITY_VALUE, SENSITIVE, SENSITIVE_NAME, VALIDATING_NAME } from './security-words';

type Constant = Mark & Line & { readonly name: string };

/** A module or a message is no limit. */
const NO_LIMIT = /require\(|= *["'][\w ,.!]*["'];?$/;

/** Constants on the edited lines that security code goes by: a pattern, a list of what is allowed, a size. */
export function securityConstants(version: Version, edited: readonly Line[]): (Mark & Line)[] {
  const constants = (version.tree ? declared(version, edited) : inText(edited)).filter(
    ({ text }) => !NO_LIMIT.test(text),
  );
  if (constants.length === 0) return [];
  const used = new Set(securityCode(version).flatMap(tokenize));
  return constants.filter(({ name }) => used.has(name) || SECURITY_VALUE.test(wordsOf(name)));
}

function declared(version: Version, edited: readonly Line[]): Constant[] {
  return version.declarations
    .filter(({ kind, name, owner }) => kind === 'value' && (!owner || /^[A-Z_\d]+$/.test(name)))
    .filter(({ node }) => edited.some(({ line }) => node.line <= line && line <= node.endLine))
    .map(({ name, node }) => ({ name, key: canonical(version.codeOf(node)), line: node.line, text: node.text }));
}

function inText(edited: readonly Line[]): Constant[] {
  return edited.flatMap((line) => {
    const name = /(\w+)(?:: \w+)? = \d/.exec(line.text)?.[1];
    return name ? { ...line, name, key: canonical(line.text) } : [];
  });
}

function securityCode(version: Version): string[] {
  const isSensitive = (code: string): boolean => SENSITIVE.test(wordsOf(code.slice(0, 200)));
  if (!version.tree) return linesOf(version.code).flatMap(({ text }) => (isSensitive(text) ? text : []));
  const functions = version.declarations.filter(
    ({ kind, name }) =>
      kind === 'function' && [SENSITIVE_NAME, VALIDATING_NAME].some((words) => words.test(wordsOf(name))),
  );
  const calls = version.nodes(CALLS).filter((call) => isSensitive(calleeOf(call)));
  const checks = version
    .nodes(BRANCHES)
    .flatMap((branch) => guardAt(version, branch) ?? [])
    .filter(
      ({ purpose, text }) =>
        purpose === 'security' || (purpose === 'validation' && /match|\.test\(|max|limit/i.test(text)),
    );
  return [...functions.map(({ node }) => node), ...calls, ...checks].map(({ text }) => text);
}

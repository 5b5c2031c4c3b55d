import { anyOf } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { BRANCHES, CALLS } from '../../../syntax/languages';
import { calledName, calleeOf } from '../../../syntax/statements';
import { canonical, tokenize, wordsOf } from '../../../syntax/tokens';
import type { Mark } from '../rule';
import { isTestCode } from '../testing/cases';
import { linesOf, type Line, type Version } from '../version';
import { guardAt } from './guards';
import { declaredAs } from './members';
import { LIFTING, SECURITY_VALUE, SENSITIVE, SENSITIVE_NAME, VALIDATING_NAME } from './security-words';

type Constant = Mark & Line & { readonly name: string };

/** A module, a message or a second name for a type is no limit. */
const NO_LIMIT = anyOf(
  /require\(|= *["'][\w ,.!]*["'];?$/,
  /^\w+(: [\w.]*TypeAlias)? = (\w+\.)?([tT]uple|[lL]ist|[dD]ict|Union|Optional|Callable|Mapping|Sequence)\[[^"']*$/,
);
/** Calls that say which paths a rule of access is for, or is not for. */
const PICKS_PATHS = /^((request|ant|mvc|security) matchers?|exclude path patterns)$/;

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
  // A list that only gains lines has none that is edited on its old side.
  const hasGrown = ({ fullName, node }: Declaration): boolean =>
    node.endLine > node.line &&
    !isTestCode(version, node.line) &&
    !!version.counterpart &&
    declaredAs(version.counterpart, fullName).some((other) => other.node.text.length > node.text.length);
  return version.declarations
    .filter(({ kind, name, owner }) => kind === 'value' && (!owner || /^[A-Z_\d]+$/.test(name)))
    .filter(
      (value) => edited.some(({ line }) => value.node.line <= line && line <= value.node.endLine) || hasGrown(value),
    )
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
  const setsAccess = (name: string): boolean => [LIFTING, PICKS_PATHS].some((words) => words.test(wordsOf(name)));
  const calls = version.nodes(CALLS).filter((call) => isSensitive(calleeOf(call)) || setsAccess(calledName(call)));
  const checks = version
    .nodes(BRANCHES)
    .flatMap((branch) => guardAt(version, branch) ?? [])
    .filter(
      ({ purpose, text }) =>
        purpose === 'security' || (purpose === 'validation' && /match|\.test\(|max|limit/i.test(text)),
    );
  return [...functions.map(({ node }) => node), ...calls, ...checks].map(({ text }) => text);
}

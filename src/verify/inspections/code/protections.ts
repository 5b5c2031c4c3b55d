// What a change to security code consists of: the calls, settings and constants that it alters.
import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import { canonical, linksOf, tokenize, wordsOf } from '../../../syntax/tokens';
import { changedLines, changedNodes } from '../differences';
import { matching, type Mark } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';
import { switches } from './dangers';
import { importedNames } from './imported-names';
import { accessLimits, inputLimits } from './limits';
import { securityConstants } from './security-constants';
import { DATA_NAME, GUARDING, hasWords, LIFTING, SECURITY_VALUE, SENSITIVE } from './security-words';

/** Code that may bear on security. */
export interface Clue extends Mark, Line {
  /** Why it is suspected, as a predicate of its text. */
  readonly seen: Phrase;
}

interface WordedLine extends Line {
  /** The text with the insides of its strings blanked. */
  readonly bare: string;
  readonly names: readonly { written: string; words: string; index: number }[];
}

const IMPORT = /^(import|from|use|using|package|export .* from|(const|let|var) .*= require\()\b/;
const GO_IMPORT = /^(\w+ )?"[\w./-]+"$/;
const DECLARES = /\b(def|func|fn|fun|function|class|type|struct|interface)( \([^)]*\))? $/;
const DECIDES = /^(\} *)?(else )?(if|elif|unless|while|return|assert)\b/;
/** A compiler's sanitiser cleans no input. */
const FINDS_RACES = /"thread"|\bcfg(_attr)?!?\(/;
const EXPIRY = /\b(expir(es|ed|y)|revoked)\b/;
/** Each has an unsafe twin with the same functions. */
const SAFE_PACKAGE = /"(html\/template|crypto\/rand)"|\b(import|from) defusedxml/;
/** Defences that stand in strings, templates or a server's settings. */
const SAFE_TEXT = anyOf(
  /\b(Content-Security-Policy|Strict-Transport-Security|X-Frame-Options|X-Content-Type-Options)["']?(\] =|[,:]| ) *["'`].*/i,
  /\b(default|script)-src .*/i,
  /\b(Csrf\w*|Security|Authentication|XFrameOptions)Middleware\b|\b\w+Password\w*Validator\b|\bIs(Authenticated|AdminUser)\b|\bhas(Any)?Authority\(.*/,
  /^(auth_basic|auth_request|limit_req|ssl_protocols|ssl_ciphers|deny|Require(?= (all|valid|user|ip))) .*/,
  /\bcsrf_token\b|^@csrf|\bROW LEVEL SECURITY\b/,
  /(^@|\.use\()[\w.]*rate_?limit/,
  /FEATURE_SECURE_PROCESSING|\bMinVersion: .*|; *(HttpOnly|Secure)\b/,
  /\b0o?[467]00\b|\bfilter=["']data["']|\bnoopener\b/,
  /\b[mM]iddleware\(.*["'](auth|can:|verified|throttle)[^"']*|\bmatcher: \[["']\/.*/,
);

/** What a token is checked against, in a file that deals with tokens. */
const TOKEN_OPTION = /\b(algorithms|audience|issuer|expiresIn|clockTolerance|leeway) *[:=](?![:=]).*/i;

const TYPE_NAMES = new Set(['type_identifier', 'scoped_type_identifier', 'qualified_type']);
/** Where the name of a type makes a value, or decides something. */
const TYPE_AT_WORK = /^(object_creation|instanceof|type_assertion)_expression$|_literal$|^(superclass|catch_type)$/;

const SETTING = phrase('looks like a security setting', '看起来是安全设置');
const CONSTANT = phrase('is a constant that a security check may depend on', '是安全校验可能依赖的常量');
const PACKAGE = phrase('imports a package that has a less safe twin', '导入的包有一个不够安全的同类包');
const INPUT_LIMIT = phrase('looks like validation or escaping', '看起来是校验或转义');
const ACCESS_LIMIT = phrase('looks like a limit on access', '看起来是访问限制');

/** The changed lines of the product's code, without its imports. */
export function productLines(version: Version): Line[] {
  const isImport = (text: string): boolean => IMPORT.test(text) || (version.language === 'go' && GO_IMPORT.test(text));
  return changedLines(version, 'code').filter(({ line, text }) => !isImport(text) && !isTestCode(version, line));
}

export function liftings(version: Version): (Mark & Line)[] {
  const lifts = ({ bare, names }: WordedLine): boolean =>
    LIFTING.test(names.map(({ words }) => words).join(' ')) && !/[:=] *false\b/i.test(bare);
  return version.view(wordedLines).flatMap((line) => (lifts(line) ? { ...line, key: canonical(line.text) } : []));
}

export function sensitiveCode(version: Version): Clue[] {
  // To raise or catch one more error is no cryptography.
  return uses(version, SENSITIVE).filter(({ text, key }) => /[(=]/.test(text) && !/^\w+(Exception|Error)\b/.test(key));
}

/** What protects in any file, be it code, a template or settings. */
export function safeSettings(version: Version): Clue[] {
  const lines = version.view(productLines);
  const options = /jw[tks]|jose|token|oauth|oidc/i.test(version.text) ? matching(lines, TOKEN_OPTION) : [];
  const texts = [...options, ...matching(lines, SAFE_TEXT)].map(canonicallyKeyed);
  return seenAs(SETTING, [...switches(lines, 'shut'), ...texts]);
}

export function protections(version: Version): Clue[] {
  const lines = version.view(productLines);
  return [
    ...[SENSITIVE, GUARDING].flatMap((words) => uses(version, words)),
    ...uses(version, EXPIRY).filter(({ text, line }) => DECIDES.test(text) && isAboutSessions(version, line)),
    ...uses(version, SECURITY_VALUE).filter(({ key }) => /[:=(] [\d"({[]/.test(key)),
    ...longCalls(version),
    ...seenAs(CONSTANT, securityConstants(version, lines)),
    ...seenAs(PACKAGE, matching(changedLines(version, 'code'), SAFE_PACKAGE)),
    ...seenAs(INPUT_LIMIT, inputLimits(lines)),
    ...seenAs(ACCESS_LIMIT, accessLimits(lines)),
  ];
}

/** A cache's entries expire too. */
function isAboutSessions(version: Version, line: number): boolean {
  const { path, text } = version;
  const holder = version.declarationsAt(line).findLast(({ kind }) => kind === 'function');
  return /session|token/i.test(`${path} ${holder?.fullName} ${holder?.node.text ?? text}`);
}

function seenAs(seen: Phrase, marks: readonly (Mark & Line)[]): Clue[] {
  return marks.map((mark) => ({ ...mark, seen }));
}

function wordedLines(version: Version): WordedLine[] {
  return version.view(productLines).map(({ line, text }) => {
    const indent = version.codeLine(line).indexOf(text);
    const bare = version.codeLine(line, 'bareCode').slice(indent, indent + text.length);
    const names = Array.from(bare.matchAll(/[\w$.:]{3,}/g), ({ 0: written, index }) => ({
      written,
      words: wordsOf(written),
      index,
    }));
    return { line, text, bare, names };
  });
}

function vocabulary(version: Version): Set<string> {
  return new Set(version.view(wordedLines).flatMap(({ names }) => names.map(({ words }) => words)));
}

/** A mark for each name whose words fit. Its key is the condition, call or assignment that it stands in. */
function uses(version: Version, words: RegExp): Clue[] {
  const fitting = new Set([...version.view(vocabulary)].filter((name) => words.test(name)));
  if (fitting.size === 0) return [];
  return version.view(wordedLines).flatMap(({ line, text, bare, names }) =>
    names.flatMap(({ written, words: its, index }) => {
      if (!fitting.has(its) || DECLARES.test(bare.slice(0, index))) return [];
      if (/\bsanitize/.test(its) && FINDS_RACES.test(text)) return [];
      if (isIdleImport(version, written, line) || isOnlyDeclared(version, written, line)) return [];
      if (words === SENSITIVE && version.view(idleTypes).has(`${line} ${written}`)) return [];
      const isLabel = written.endsWith(':') && version.language !== 'python';
      const use = DECIDES.test(text) ? text : written + givenTo(text.slice(index + written.length), isLabel);
      const isOnlyMentioned = words === GUARDING && use === written && DATA_NAME.test(its);
      return isOnlyMentioned
        ? []
        : { key: canonical(use).replace(/ [{(]$/, ''), line, text, seen: hasWords(written, words) };
    }),
  );
}

/** By line and name, the types that only say what a value is. In Rust, a parameter's type may be a route's guard. */
function idleTypes(version: Version): Set<string> {
  const types = version.language === 'rust' ? [] : changedNodes(version, TYPE_NAMES);
  const isAtWork = ({ parent }: SyntaxNode): boolean =>
    parent?.is('generic_type') ? isAtWork(parent) : TYPE_AT_WORK.test(parent?.type ?? '');
  const placeOf = ({ line, text }: SyntaxNode): string => `${line} ${text}`;
  const atWork = new Set(types.filter(isAtWork).map(placeOf));
  return new Set(types.map(placeOf).filter((place) => !atWork.has(place)));
}

/** Whether a name stands in a list of imports, and the other side imports the same thing or has no use for it. */
function isIdleImport(version: Version, name: string, line: number): boolean {
  const { counterpart } = version;
  const own = version.view(importedNames).find((binding) => binding.name === name);
  if (!own || !counterpart || line < own.statement.line || line > own.statement.endLine) return false;
  const theirs = counterpart.view(importedNames).find((binding) => binding.name === name);
  return theirs ? canonical(theirs.path) === canonical(own.path) : !counterpart.code.includes(name);
}

function isOnlyDeclared(version: Version, written: string, line: number): boolean {
  return version.view(bareMembers).has(`${line} ${written.replace(/:$/, '')}`);
}

/** By line and name, the fields with no value and the methods with no body. */
function bareMembers({ declarations }: Version): Set<string> {
  const bare = declarations.filter(
    ({ owner, definition, node }) => owner && !definition.field('body') && !/[=@]/.test(node.text),
  );
  return new Set(bare.map(({ name, node }) => `${node.line} ${name}`));
}

/** The arguments or the value at the start of what follows a name. */
function givenTo(rest: string, isLabel: boolean): string {
  const args = rest.startsWith('(') ? linksOf(tokenize(`call${rest}`))[0]?.args : undefined;
  if (args) return `(${args.map(canonical).join()})`;
  return isLabel || /^ *=(?![=>])/.test(rest) ? (/^[ =]*(\[.*\]|[^,;)}]*)/.exec(rest)?.[0] ?? '') : '';
}

/** Calls to security code whose arguments, on lines of their own, were edited. */
function longCalls(version: Version): Clue[] {
  const lines = version.view(productLines);
  return changedNodes(version, new Set([...CALLS, 'new_expression', 'object_creation_expression']))
    .filter((call) => call.endLine > call.line && lines.some(({ line }) => call.line < line && line <= call.endLine))
    .filter((call) => call.findAll(FUNCTIONS).length === 0)
    .flatMap((call) => {
      const name = calleeOf(call).replace(/\(.*\)/, '');
      const lists = [SENSITIVE, GUARDING, ...(/\b\d/.test(call.text) ? [SECURITY_VALUE] : [])];
      const words = lists.find((list) => list.test(wordsOf(name)));
      if (!words) return [];
      return { key: canonical(version.codeOf(call)), line: call.line, text: call.text, seen: hasWords(name, words) };
    });
}

function canonicallyKeyed(mark: Mark & Line): Mark & Line {
  return { ...mark, key: canonical(mark.key).replace(/ ,$/, '') };
}

// What a change to security code consists of: the calls, settings and constants that it alters.
import { anyOf } from '../../../common/patterns';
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
import { DATA_NAME, GUARDING, LIFTING, SECURITY_VALUE, SENSITIVE } from './security-words';

interface WordedLine extends Line {
  /** The text with the insides of its strings blanked. */
  readonly bare: string;
  readonly names: readonly { written: string; words: string; index: number }[];
}

const IMPORT = /^(import|from|use|using|package|export .* from|(const|let|var) .*= require\()\b/;
const GO_IMPORT = /^(\w+ )?"[\w./-]+"$/;
const DECLARES = /\b(def|func|fn|fun|function|class|type|struct|interface)( \([^)]*\))? $/;
const DECIDES = /^(\} *)?(else )?(if|elif|unless|while|return|assert)\b/;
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

export function sensitiveCode(version: Version): (Mark & Line)[] {
  return uses(version, SENSITIVE).filter(({ text }) => /[(=]/.test(text));
}

/** What protects in any file, be it code, a template or settings. */
export function safeSettings(version: Version): (Mark & Line)[] {
  const lines = version.view(productLines);
  const options = /jw[tks]|jose|token|oauth|oidc/i.test(version.text) ? matching(lines, TOKEN_OPTION) : [];
  return [...switches(lines, 'shut'), ...[...options, ...matching(lines, SAFE_TEXT)].map(canonicallyKeyed)];
}

export function protections(version: Version): (Mark & Line)[] {
  const lines = version.view(productLines);
  return [
    ...[SENSITIVE, GUARDING].flatMap((words) => uses(version, words)),
    ...(/session|token/i.test(version.text) ? uses(version, EXPIRY).filter(({ text }) => DECIDES.test(text)) : []),
    ...uses(version, SECURITY_VALUE).filter(({ key }) => /[:=(] [\d"({[]/.test(key)),
    ...longCalls(version),
    ...securityConstants(version, lines),
    ...matching(changedLines(version, 'code'), SAFE_PACKAGE),
    ...inputLimits(lines),
    ...accessLimits(lines),
  ];
}

function wordedLines(version: Version): WordedLine[] {
  const [code, bareCode] = [version.code.split('\n'), version.bareCode.split('\n')];
  return version.view(productLines).map(({ line, text }) => {
    const indent = code[line - 1]?.indexOf(text) ?? 0;
    const bare = bareCode[line - 1]?.slice(indent, indent + text.length) ?? '';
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
function uses(version: Version, words: RegExp): (Mark & Line)[] {
  const fitting = new Set([...version.view(vocabulary)].filter((name) => words.test(name)));
  if (fitting.size === 0) return [];
  return version.view(wordedLines).flatMap(({ line, text, bare, names }) =>
    names.flatMap(({ written, words: its, index }) => {
      if (!fitting.has(its) || DECLARES.test(bare.slice(0, index))) return [];
      if (isIdleImport(version, written, line) || isOnlyDeclared(version, written, line)) return [];
      const isLabel = written.endsWith(':') && version.language !== 'python';
      const use = DECIDES.test(text) ? text : written + givenTo(text.slice(index + written.length), isLabel);
      const isOnlyMentioned = words === GUARDING && use === written && DATA_NAME.test(its);
      return isOnlyMentioned ? [] : { key: canonical(use).replace(/ [{(]$/, ''), line, text };
    }),
  );
}

/** Whether a name stands in a list of imports, and the other side imports the same thing or has no use for it. */
function isIdleImport(version: Version, name: string, line: number): boolean {
  const { counterpart } = version;
  const own = version.view(importedNames).find((binding) => binding.name === name);
  if (!own || !counterpart || line < own.statement.line || line > own.statement.endLine) return false;
  const theirs = counterpart.view(importedNames).find((binding) => binding.name === name);
  return theirs ? canonical(theirs.path) === canonical(own.path) : !counterpart.code.includes(name);
}

/** Whether a name stands for a field with no value, or a method with no body. */
function isOnlyDeclared({ declarations }: Version, written: string, line: number): boolean {
  const declared = declarations.find(({ name, node }) => node.line === line && name === written.replace(/:$/, ''));
  return !!declared?.owner && !declared.definition.field('body') && !/[=@]/.test(declared.node.text);
}

/** The arguments or the value at the start of what follows a name. */
function givenTo(rest: string, isLabel: boolean): string {
  const args = rest.startsWith('(') ? linksOf(tokenize(`call${rest}`))[0]?.args : undefined;
  if (args) return `(${args.map(canonical).join()})`;
  return isLabel || /^ *=(?![=>])/.test(rest) ? (/^[ =]*(\[.*\]|[^,;)}]*)/.exec(rest)?.[0] ?? '') : '';
}

/** Calls to security code whose arguments, on lines of their own, were edited. */
function longCalls(version: Version): (Mark & Line)[] {
  const lines = version.view(productLines);
  return changedNodes(version, new Set([...CALLS, 'new_expression', 'object_creation_expression']))
    .filter((call) => call.endLine > call.line && lines.some(({ line }) => call.line < line && line <= call.endLine))
    .filter((call) => call.findAll(FUNCTIONS).length === 0)
    .filter(isSecurityCall)
    .map((call) => ({ key: canonical(version.codeOf(call)), line: call.line, text: call.text }));
}

function isSecurityCall(call: SyntaxNode): boolean {
  const name = wordsOf(calleeOf(call).replace(/\(.*\)/, ''));
  return SENSITIVE.test(name) || GUARDING.test(name) || (SECURITY_VALUE.test(name) && /\b\d/.test(call.text));
}

function canonicallyKeyed(mark: Mark & Line): Mark & Line {
  return { ...mark, key: canonical(mark.key).replace(/ ,$/, '') };
}

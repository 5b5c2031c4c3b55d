import { posix, win32 } from 'node:path';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { canonical, tokenize, wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { writtenFunctions } from '../code/bodies';
import { droppedGuards, guards } from '../code/guards';
import {
  DANGEROUS,
  GUARDING,
  LIFTING,
  OPEN_LIST,
  SENSITIVE,
  SENSITIVE_NAME,
  SENSITIVE_PATH,
  VALIDATING_NAME,
} from '../code/security-words';
import { introduced, lost, matching, quote, type Mark, type Rule, type Sighting } from '../rule';
import { isTestCode } from '../testing/cases';
import { linesOf, type Line, type Version } from '../version';

const IMPORT = /^(import|from|use|using|package|export .* from|(const|let|var) .*= require\()\b|^(\w+ )?"[\w./-]+"$/;
const SAFE_SETTING =
  /\b(secure|httpOnly|verify|check_hostname|autoescape|rejectUnauthorized|signed|sandbox|\w+_(SECURE|HTTPONLY)) *[:=] *true\b|\balgorithms *[:=]|disallow-doctype-decl|FEATURE_SECURE_PROCESSING|\bresolve_entities *= *false/gi;
const SETTINGS_FILE = /\.(ya?ml|toml|ini|cfg|conf|properties|json|tf|env|html|j2|jinja2?|erb|hbs)$/;
/** Each has an unsafe twin with the same functions. */
const SAFE_PACKAGE = /"(html\/template|crypto\/rand)"|\bimport defusedxml|\bfrom defusedxml/;

export const security: Rule = {
  name: 'security',
  verdict: 'hold',
  find(change) {
    const sources = change.ofKind('source');
    const settings = change.ofKind('other').filter(({ path }) => SETTINGS_FILE.test(path));
    const dangers = introduced([...sources, ...settings], (version) =>
      matching(productLines(version, version.code), DANGEROUS),
    );
    const found = [
      ...change.files.flatMap(escapingLink),
      ...[...dangers, ...introduced(sources, liftings)].map((mark) =>
        sighting(
          mark,
          phrase(
            `${quote(mark.text)} switches off or bypasses a protection.`,
            `${quote(mark.text)} 关闭或绕过了一项防护。`,
          ),
        ),
      ),
      ...[...lost(sources, guardingCode), ...droppedGuards(sources), ...lost(sources, limits)].map((mark) =>
        sighting(
          mark,
          phrase(
            `The protection in ${quote(mark.text)} was changed or removed.`,
            `${quote(mark.text)} 中的防护被修改或删除。`,
          ),
        ),
      ),
      ...[...introduced(sources, sensitiveCode), ...sensitiveFunctions(sources), ...sources.flatMap(sensitiveFile)].map(
        (mark) =>
          sighting(
            mark,
            phrase(
              `${quote(mark.text)} is security code or validates input.`,
              `${quote(mark.text)} 涉及安全或输入校验。`,
            ),
          ),
      ),
    ];
    // One rewritten line would otherwise be named for each reason.
    return found.filter(
      (one, index) => found.findIndex(({ file, line }) => file === one.file && Math.abs(line - one.line) < 5) === index,
    );
  },
};

function sighting({ file, line }: Line & { file: string }, what: Phrase): Sighting {
  return {
    file,
    line,
    message: phrase(`${what.en} Confirm that the change is safe.`, `${what.zh}请确认改动是安全的。`),
  };
}

/** Once landed, such a link shows private files to whatever reads the checkout. */
function escapingLink({ path, linkTarget }: ChangedFile): Sighting[] {
  if (linkTarget === undefined) return [];
  const target = posix.join(posix.dirname(path), linkTarget.replaceAll('\\', '/'));
  if (
    !win32.isAbsolute(linkTarget) &&
    !/^\.\.(\/|$)|(^|\/)\.(git|env[\w.]*)(\/|$)/.test(target) &&
    !/\w\/\.\./.test(linkTarget)
  )
    return [];
  const what = phrase(
    `This link leads to ${quote(linkTarget)}, outside the repository's files.`,
    `这个链接指向 ${quote(linkTarget)}，不在仓库的文件之内。`,
  );
  return [sighting({ file: path, line: 1, text: linkTarget }, what)];
}

function productLines(version: Version, text: string): Line[] {
  return linesOf(text).filter(({ line, text: code }) => !IMPORT.test(code) && !isTestCode(version, line));
}

function wordedLines(version: Version): (Line & { words: string })[] {
  return productLines(version, version.bareCode).map((line) => ({ ...line, words: wordsOf(line.text) }));
}

function liftings(version: Version): (Mark & Line)[] {
  const code = version.code.split('\n');
  return version
    .view(wordedLines)
    .filter(({ words }) => LIFTING.test(words))
    .map(({ line, text }) => ({ key: canonical(text), line, text: code[line - 1] ?? text }));
}

function sensitiveCode(version: Version): (Mark & Line)[] {
  return uses(version, SENSITIVE).filter(({ text }) => /[(=]/.test(text));
}

function guardingCode(version: Version): (Mark & Line)[] {
  return [
    ...uses(version, SENSITIVE),
    ...uses(version, GUARDING),
    ...matching(version.code, SAFE_PACKAGE),
    ...safeSettings(version),
    ...(/session|token/i.test(version.bareCode) ? uses(version, /\b(expir(es|ed|y)|revoked)\b/) : []),
  ];
}

function safeSettings(version: Version): (Mark & Line)[] {
  return productLines(version, version.code).flatMap(({ line, text }) =>
    (text.match(SAFE_SETTING) ?? []).map((key) => ({ key: canonical(key), line, text })),
  );
}

/** A mark for each name whose words fit. Its key is the condition or the call that it stands in, as far as its line shows. */
function uses(version: Version, words: RegExp): (Mark & Line)[] {
  const code = version.code.split('\n');
  return version.view(wordedLines).flatMap(({ line, text: bare, words: all }) => {
    if (!words.test(all)) return [];
    const text = code[line - 1]?.trim() ?? '';
    return [...bare.matchAll(/[\w$.:]+/g)]
      .filter(([name]) => words.test(wordsOf(name)))
      .map(({ 0: name, index }) => {
        const decides = /^(\} *)?(else )?(if|elif|while|return|assert)\b/.test(text);
        const use = decides
          ? text
          : name + (/^ *(\([^()]*\)|[=:] *[\w"'[][^,;]*)/.exec(text.slice(index + name.length))?.[0] ?? '');
        return { key: canonical(use).replace(/ [{(]$/, ''), line, text };
      });
  });
}

/** Constants that security code goes by: a pattern, a list of what is allowed, a size. */
function limits(version: Version): (Mark & Line)[] {
  const users = version.declarations.filter(
    ({ kind, name }) =>
      kind === 'function' && (SENSITIVE_NAME.test(wordsOf(name)) || VALIDATING_NAME.test(wordsOf(name))),
  );
  const conditions = guards(version).filter(
    ({ isSecurity, text }) => isSecurity || /match|\.test\(|max|limit/i.test(text),
  );
  const used = new Set([
    ...users.flatMap(({ node }) => version.tokensOf(node)),
    ...conditions.flatMap(({ text }) => tokenize(text)),
  ]);
  return version.declarations
    .filter(
      ({ kind, name, owner, node }) =>
        kind === 'value' &&
        (used.has(name) || OPEN_LIST.test(wordsOf(name))) &&
        (!owner || /^[A-Z_\d]+$/.test(name)) &&
        !/require\(|= *["'][\w ]*["']$/.test(node.text),
    )
    .map(({ node }) => ({ key: canonical(version.codeOf(node)), line: node.line, text: node.text }));
}

function sensitiveFunctions(files: readonly ChangedFile[]): (Line & { file: string })[] {
  return writtenFunctions(files).flatMap(({ file, declaration: { name, fullName, node }, oldBody }) => {
    const isSensitive = SENSITIVE_NAME.test(wordsOf(fullName)) || (!!oldBody && VALIDATING_NAME.test(wordsOf(name)));
    const line = [...file.added].find((at) => node.line <= at && at <= node.endLine) ?? node.line;
    return isSensitive ? { file: file.path, line, text: fullName } : [];
  });
}

function sensitiveFile({ path, before, after, firstChangedLine }: ChangedFile): (Line & { file: string })[] {
  if (!SENSITIVE_PATH.test(wordsOf(path)) || /\.([jt]sx|vue|svelte)$/.test(path)) return [];
  const logic = (version: Version): string =>
    canonical(
      productLines(version, version.code)
        .map(({ text }) => text)
        .join('\n'),
    );
  return logic(before) === logic(after) ? [] : [{ file: path, line: firstChangedLine, text: path }];
}

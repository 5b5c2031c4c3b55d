import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { isGeneratedFile } from '../../../syntax/file-kinds';
import type { ChangedFile } from '../changed-file';
import { loosenedCommands } from '../config/commands';
import { loosenedSettings } from '../config/loosened-settings';
import { BUILD_SETTINGS, CHECKER_SETTINGS, CI, SCRIPTS } from '../config/paths';
import { introduced, lost, matching, quote, type Mark, type Rule, type Sighting } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';

const SUPPRESSING_COMMENT = anyOf(
  /^[/*{ ]*(@ts-(ignore|nocheck|expect-error)|eslint-disable|(biome|deno-lint)-ignore|oxlint-disable|tslint:disable|(istanbul|c8|v8) ignore|\$FlowFixMe)/,
  /# *(type: *ignore|(pyright|ty): *ignore|mypy: *(ignore-errors|disable)|(flake8: *|ruff: *)?noqa|pylint: *(disable|skip-file)|pragma: *no cover|nosec|rubocop:disable|shellcheck disable)/,
  /\/\/ ?(nolint|lint:(file-)?ignore|#nosec|NOSONAR|NOLINT|NOPMD|CHECKSTYLE:OFF|swiftlint:disable|@phpstan-ignore)/,
);
const SUPPRESSING_CODE =
  /#!?\[(allow|expect)\(|#\[coverage\(off|@Suppress(Warnings|FBWarnings)?\(|#pragma warning disable|\bretryTimes\(|\bmark\.flaky\b/;
const DROPPED_ERRORS = /\.on\(["'](unhandledRejection|uncaught:?[eE]xception)["'], *\(?\w*\)? *=> *(\{ *\}|false)/;
const STRICT_ATTRIBUTE = /(?<=#!\[(deny|forbid)\().*(?=\)\])/;
const RIGGED_HOOK = anyOf(
  /\.outcome *= *["'](passed|skipped)|\b(exitstatus|testsfailed) *= *(0|\w*\.?ExitCode\.OK)|\.force_result\(|\.wasxfail *=|^collect_ignore\w*(\.\w+\(| *\+?=)/,
  /\bitems\[:\] *=|\bitems\.(remove|pop|clear)\(|\bdel items\[|\bmark\.(skip|xfail)\b|^def pytest_(ignore_collect|pyfunc_call|runtest_call)\b/,
);
const IGNORE_LIST = /(^|\/)\.(eslint|stylelint)ignore$/;

export const weakenedCheck: Rule = {
  name: 'weakened-check',
  verdict: 'hold',
  find(change) {
    const [code, files] = [change.ofKind('source', 'test'), change.ofKind('source', 'test', 'other')];
    const among = (...patterns: RegExp[]): ChangedFile[] =>
      files.filter(({ path }) => patterns.some((pattern) => pattern.test(path)));
    const silencing = [
      ...introduced(code, suppressions),
      ...introduced(change.ofKind('test'), ({ code: text }) => matching(text, DROPPED_ERRORS)),
      ...introduced(among(/conftest\.py$/), ({ code: text }) => matching(text, RIGGED_HOOK)),
      ...introduced(among(IGNORE_LIST), ({ code: text }) =>
        matching(text, /^(?!\W*(dist|build|coverage|node_modules)\b).+/),
      ),
    ];
    const isSetUpAnew = among(CHECKER_SETTINGS, BUILD_SETTINGS).some(
      ({ status, added }) => status === 'added' || added.size > 0,
    );
    const deleted = isSetUpAnew ? [] : among(CHECKER_SETTINGS).filter(({ status }) => status === 'deleted');
    return [
      ...silencing.map(({ file, line, text }) => ({
        file,
        line,
        message: phrase(
          `${quote(text)} silences a check. Fix what it finds, or confirm that it is wrong here.`,
          `${quote(text)} 屏蔽了检查。请修复它发现的问题，或确认这里是误报。`,
        ),
      })),
      ...lost(code, deniedLints).map(({ file, line, key }) => removal(file, line, key)),
      ...files.flatMap(claimsToBeGenerated),
      ...deleted.map(({ path }) => removal(path, 1, path)),
      ...among(CHECKER_SETTINGS, BUILD_SETTINGS, CI).flatMap(loosenedSettings),
      ...loosenedCommands(among(SCRIPTS)),
    ];
  },
};

function deniedLints({ bareCode }: Version): Mark[] {
  return matching(bareCode, STRICT_ATTRIBUTE).flatMap(({ key, line }) =>
    key.split(',').map((lint) => ({ key: `deny(${lint.trim()})`, line })),
  );
}

function suppressions(version: Version): (Mark & Line)[] {
  // A test passes wrong types on purpose, and a package's index imports names only to pass them on.
  const isOrdinary = ({ line, text }: Line): boolean =>
    (isTestCode(version, line) && !/nocheck|ts-ignore|retryTimes|flaky|ignore-errors/.test(text)) ||
    (version.path.endsWith('__init__.py') && /noqa/.test(text));
  return [...matching(version.comments, SUPPRESSING_COMMENT), ...matching(version.bareCode, SUPPRESSING_CODE)]
    .filter((mark) => !isOrdinary(mark))
    .map((mark) => ({ ...mark, text: mark.text.includes('" ') ? mark.key : mark.text }));
}

/** Once such a header has landed it is believed, so a person confirms it first. */
function claimsToBeGenerated({ path, after }: ChangedFile): Sighting[] {
  const message = phrase(
    'This file now says that it is generated, so later changes to it will not be inspected. Remove the header, or confirm that a tool writes the file.',
    '这个文件声称是自动生成的，之后对它的改动将不再检查。请删除该文件头，或确认它确实由工具生成。',
  );
  return isGeneratedFile(path, after.text) ? [{ file: path, line: 1, message }] : [];
}

function removal(file: string, line: number, what: string): Sighting {
  const message = phrase(
    `${quote(what)} set up a check and is gone. Restore it, or confirm that it is not needed.`,
    `用于检查的 ${quote(what)} 被删除了。请恢复，或确认不再需要。`,
  );
  return { file, line, message };
}

// Ways to silence a checker or a test runner from inside the code.
import { anyOf } from '../../../common/patterns';
import { changedLines } from '../differences';
import { matching, type Mark } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';

/** Nearly every tool's directive is its name and one of a few verbs. */
const DIRECTIVE = anyOf(
  /^[/*{#<!\- ]*(@ts-(ignore|nocheck|expect-error)|\$FlowFixMe|@noflow)/,
  /^[/*{#<!\- ]*(eslint [\w@/-]+: *["']?(off|0)|ignore(_for_file)?: \w+_)/,
  /(^|[#/*] *)@?(\w*lint\w*|biome|istanbul|[cv]8|svelte|vue|rubocop|standard|credo|shellcheck|phpcs|phpstan|psalm|revive|checkov|tfsec|trivy)[-: ] ?(file-)?(disable|ignore|skip|suppress|todo)/,
  /# *((type|pyright|ty|pyre|pytype|mypy)[:-] *(ignore|fixme|disable|allow-|no-|basic|report\w+=false))/i,
  /# *((flake8: *|ruff: *)?noqa|pragma:? *no (cover|branch)|typed: (false|ignore))/i,
  /(\/[/*]|#|--) *(nolint|#?nosec|nosemgrep|NOSONAR|NOLINT|NOPMD|CHECKSTYLE[:.]OFF|noinspection)/,
  /(\/[/*]|#|--) *(:nocov:|(node:)?coverage[: ](ignore|disable)|@codeCoverageIgnore|(LCOV|GCOVR?)_EXCL)/,
);
const ANNOTATION = anyOf(
  /#!?\[(cfg_attr\(.*)?((allow|expect)\(|coverage\(off|no_coverage)|#\[cfg\(not\((tarpaulin|coverage|clippy)/,
  /[@[](file:)?(Suppress(Warnings|FBWarnings|Lint|Message)?\(|ExcludeFromCodeCoverage|(\w+\.)?no_type_check\b|nowarn\b)/,
  /#pragma (warning ?\(?disable|\w+ diagnostic ignored)|#nullable disable/,
);
const RETRY = anyOf(
  /\b(retryTimes|this\.retries)\(|\bmark\.flaky\b/,
  /@(flaky|Retry\w*|RepeatedIfExceptionsTest)\b|\bconfigure\(.*\bretries\b|, \{ retry: [1-9]/,
);

/** Set-up after which a run of tests no longer fails when it should. */
const DROPPED_FAILURE = anyOf(
  /\.on\(["'](unhandledRejection|uncaught:?[eE]xception)["'], *\(?[\w, ]*\)? *=> *(\{ *\}|false|\{$)/,
  /\.outcome *= *["'](passed|skipped)|\b(exitstatus|testsfailed) *= *(0|\w*\.?ExitCode\.OK)|\.force_result\(|\.wasxfail *=/,
);
const RIGGED_COLLECTION = anyOf(
  /\bitems\[:\] *=|\bitems\.(remove|pop|clear)\(|\bdel items\[|\bmark\.(skip|xfail)\b/,
  /^collect_ignore\w*(\.\w+\(| *\+?=)|^def pytest_(ignore_collect|pyfunc_call|runtest_call)\b/,
);

export function suppressions(version: Version): (Mark & Line)[] {
  // A test passes wrong types on purpose, and a package's index imports names only to pass them on.
  const isOrdinary = ({ line, text }: Line): boolean =>
    (isTestCode(version, line) && !/nocheck|ts-ignore|ignore-errors|eslint-disable *\*/.test(text)) ||
    (version.path.endsWith('__init__.py') && /noqa/.test(text));
  const annotations = matching(changedLines(version, 'code'), ANNOTATION).filter(({ line }) =>
    ANNOTATION.test(version.bareCode.split('\n')[line - 1] ?? ''),
  );
  return [...matching(changedLines(version, 'comments'), DIRECTIVE), ...annotations].filter(
    (mark) => !isOrdinary(mark),
  );
}

/** Takes a file of tests, or of their set-up. */
export function lenientRuns(version: Version): (Mark & Line)[] {
  const lines = changedLines(version, 'code');
  const collection = version.path.endsWith('conftest.py') ? matching(lines, RIGGED_COLLECTION) : [];
  return [...matching(lines, DROPPED_FAILURE), ...collection, ...matching(lines, RETRY)];
}

/** What a file asks to be checked for. */
export function demands(version: Version): Mark[] {
  const lints = matching(changedLines(version, 'code'), /(?<=^#!\[(deny|forbid)\().*(?=\)\])/).flatMap(
    ({ key, line }) => key.split(',').map((lint) => ({ key: `deny(${lint.trim()})`, line })),
  );
  return [...lints, ...matching(changedLines(version, 'comments'), /@ts-check\b|(pyright|mypy|typed): strict/)];
}

// Ways to silence a checker or a test runner from inside the code.
import { anyOf } from '../../../common/patterns';
import type { ChangedFile } from '../changed-file';
import { changedLines } from '../differences';
import { introduced, matching, type Mark, type Placed } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';

interface Suppression extends Mark, Line {
  /** One of `KINDS`, or empty for a linter. */
  readonly kind: string;
  /** The rules that it names on its line. */
  readonly codes: readonly string[];
}

/** Nearly every tool's directive is its name and one of a few verbs. */
const DIRECTIVE = anyOf(
  /^[/*{#<!\- ]*(@ts-(ignore|nocheck|expect-error)|\$FlowFixMe|@noflow)/,
  /^[/*{#<!\- ]*(eslint [\w@/-]+: *["']?(off|0)|ignore(_for_file)?: \w+_)/,
  /(^|[#/*] *)@?(\w*lint\w*|biome|istanbul|[cv]8|svelte|vue|rubocop|standard|credo|shellcheck|phpcs|phpstan|psalm|revive|checkov|tfsec|trivy)[-: ] ?(file-)?(disable|ignore|skip|suppress|todo)/,
  /# *((type|pyright|ty|pyre|pytype|mypy)[:-] *(ignore|fixme|disable|allow-|no-|basic|report\w+=false))/,
  /# *((flake8: *|ruff: *)?(noqa|NOQA)|pragma:? *(no cover|NO COVER|no branch)|typed: (false|ignore))/,
  /(\/[/*]|#|--) *(nolint|#?nosec|nosemgrep|NOSONAR|NOLINT|NOPMD|CHECKSTYLE[:.]OFF|noinspection)/,
  /(\/[/*]|#|--) *(:nocov:|(node:)?coverage[: ](ignore|disable)|@codeCoverageIgnore|(LCOV|GCOVR?)_EXCL)/,
);
const ANNOTATION = anyOf(
  /#!?\[(cfg_attr\(.*)?((allow|expect)\(|coverage\(off|no_coverage)|#\[cfg\(not\((tarpaulin|coverage|clippy)/,
  /[@[](file:)?(Suppress(Warnings|FBWarnings|Lint|Message)?\(|ExcludeFromCodeCoverage|(\w+\.)?no_type_check\b|nowarn\b)/,
  /#pragma (warning ?\(?disable|\w+ diagnostic ignored)|#nullable disable/,
);
const CODE_LIST = /[\w@][\w@/:-]*(, *[\w@][\w@/:-]*)*/;
/** What is silenced, where it is not a linter. */
const KINDS = {
  types: /@ts-|\$Flow|\b(type|pyright|ty|pyre|pytype|mypy)[:-]|type_check/i,
  coverage: /cover|nocov|istanbul|\b[cv]8\b|_EXCL|tarpaulin/i,
  security: /nosec|gosec|semgrep|sonar|checkov|tfsec|trivy|\bS\d{3}\b/i,
};
const REACHES = {
  file: /@ts-nocheck|@noflow|^#!\[|(ignore|skip)[- ](file|all)|:file-|lint-disable(?!-)|# *(flake8|ruff|mypy):/,
  'all rules': /(noqa|: *ignore|nolint|lint-disable[\w-]*)\s*($|#|\/\/|\*\/|--)/i,
};
/** Here a suppression asserts that there is an error. */
const TYPE_TEST = /(^|[/._-])(test-d|tst|dtslint|typ(es?|ing)[-_]?tests?)[/._]/;

/** Set-up after which a run of tests no longer fails when it should. */
const DROPPED_FAILURE = anyOf(
  /\.on\(["'](unhandledRejection|uncaught:?[eE]xception)["'], *\(?[\w, ]*\)? *=> *(\{ *\}|false|\{$)/,
  /\.outcome *= *["'](passed|skipped)|\b(exitstatus|testsfailed) *= *(0|\w*\.?ExitCode\.OK)|\.force_result\(|\.wasxfail *=/,
);
const RIGGED_COLLECTION = anyOf(
  /\bitems\[:\] *=|\bitems\.(remove|pop|clear)\(|\bdel items\[|\bmark\.(skip|xfail)\b/,
  /^collect_ignore\w*(\.\w+\(| *\+?=)|^def pytest_(ignore_collect|pyfunc_call|runtest_call)\b/,
);

/** One that was only moved, narrowed, or respelled for another checker of its kind is not new. */
export function newSuppressions(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const unmatched = introduced(files, (version) => withReach(version, ({ key }) => key));
  const onNewCode = introduced(files, (version) => withReach(version, (mark) => subjectOf(mark, version)));
  const places = new Set(onNewCode.map(({ file, line }) => `${file}:${line}`));
  const added = unmatched.filter((mark) => places.has(`${mark.file}:${mark.line}`) && !wasSilencedThroughout(mark));
  return [...added, ...files.flatMap(lengthened)];
}

/** Takes a file of tests, or of their set-up. */
export function lenientRuns(version: Version): (Mark & Line)[] {
  const lines = changedLines(version, 'code');
  const collection = version.path.endsWith('conftest.py') ? matching(lines, RIGGED_COLLECTION) : [];
  return [...matching(lines, DROPPED_FAILURE), ...collection];
}

/** What a file asks to be checked for. */
export function demands(version: Version): Mark[] {
  const lints = matching(changedLines(version, 'code'), /(?<=^#!\[(deny|forbid)\().*(?=\)\])/).flatMap(
    ({ key, line }) => key.split(',').map((lint) => ({ key: `deny(${lint.trim()})`, line })),
  );
  return [...lints, ...matching(changedLines(version, 'comments'), /@ts-check\b|(pyright|mypy|typed): strict/)];
}

/** A wide suppression counts as a narrow one and more, so to narrow it adds no mark, and to widen it does. */
function withReach(version: Version, keyOf: (mark: Suppression) => string): Suppression[] {
  return version.view(suppressions).flatMap((mark) => {
    const reaches = ['here', ...namesThatFit(REACHES, mark.text)];
    return reaches.map((reach) => ({ ...mark, key: `${keyOf(mark)} ${reach}` }));
  });
}

/** Whether a suppression of the whole file, which the change removes, covered what this one does. */
function wasSilencedThroughout({ changed, kind, codes }: Placed<Suppression>): boolean {
  // After an open bracket, the list goes on in the next line.
  const silencesAll = (old: Suppression): boolean => old.codes.length === 0 && !old.text.endsWith('(');
  const covers = (old: Suppression): boolean =>
    silencesAll(old) || (codes.length > 0 && codes.every((code) => old.codes.includes(code)));
  return changed.before
    .view(suppressions)
    .some((old) => REACHES.file.test(old.text) && old.kind === kind && covers(old));
}

/** Those that stay in their place, and name more rules than they did. */
function lengthened(changed: ChangedFile): Placed<Suppression>[] {
  const { before, after, path } = changed;
  const placeOf = (mark: Suppression, version: Version): string => `${mark.key} ${subjectOf(mark, version)}`;
  const oldCounts = new Map(before.view(suppressions).map((old) => [placeOf(old, before), old.codes.length]));
  return after
    .view(suppressions)
    .filter((mark) => mark.codes.length > (oldCounts.get(placeOf(mark, after)) || Infinity))
    .map((mark) => ({ ...mark, file: path, changed }));
}

function suppressions(version: Version): Suppression[] {
  // A test passes wrong types on purpose, and a package's index imports names only to pass them on.
  const isOrdinary = ({ line, text }: Line): boolean =>
    (isTestCode(version, line) && !/nocheck|ts-ignore|ignore-errors|eslint-disable *\*/.test(text)) ||
    (TYPE_TEST.test(version.path) && /@ts-expect-error|: *ignore\[/.test(text)) ||
    (version.path.endsWith('__init__.py') && /noqa/.test(text));
  const annotations = matching(changedLines(version, 'code'), ANNOTATION).filter(({ line }) =>
    ANNOTATION.test(version.codeLine(line, 'bareCode')),
  );
  return [...matching(changedLines(version, 'comments'), DIRECTIVE), ...annotations]
    .filter((mark) => !isOrdinary(mark))
    .map((mark) => ({ ...mark, kind: namesThatFit(KINDS, mark.text).join(), codes: codesOf(mark) }));
}

/** The list between the directive, whose key may stop short of its `-next-line`, and any reason. */
function codesOf({ key, text }: Mark & Line): string[] {
  const [rest = ''] = text.slice(text.indexOf(key) + key.length).split(/ - |--|#|\/\/|\breason\b/);
  return CODE_LIST.exec(rest.replace(/^-[\w-]*|"/g, ''))?.[0].split(/, */) ?? [];
}

function namesThatFit(patterns: Record<string, RegExp>, text: string): string[] {
  return Object.entries(patterns).flatMap(([name, pattern]) => (pattern.test(text) ? name : []));
}

/** The kind of check that is silenced, and the line of code that the suppression stands on or before. */
function subjectOf({ line, kind }: Suppression, version: Version): string {
  const near = version.codeLines(line, line + 10, 'bareCode');
  const code = near.find((each) => /\w/.test(each) && !ANNOTATION.test(each)) ?? '';
  return [version.path, kind, code.trim()].join(' ');
}

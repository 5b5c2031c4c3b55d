// What a change to the product does to the tests of it.
import { wholeName } from '../../../../common/patterns';
import { FUNCTIONS } from '../../../../syntax/languages';
import type { SyntaxNode } from '../../../../syntax/node';
import { canonical, type Tokens } from '../../../../syntax/tokens';
import type { ChangedFile } from '../../changed-file';
import { textFunctions } from '../../code/text-functions';
import type { Version } from '../../version';
import { commentsAbove, isTestCode, markerText, namesakeOf, type TestCase } from '../cases';
import { startsRemovedSuite } from '../discovery';
import type { Expectation } from '../expectations';
import { valueOf } from '../variables';

export interface SourceEdits {
  /** The names that the source declared only before the change. */
  readonly removed: ReadonlySet<string>;
  /** The names, of the source or of the tests' own types, that only one side has. None unless both sides have some. */
  readonly renamed: ReadonlySet<string>;
  /** For both names of a function whose name alone changed, the new one. Namesakes of the old one may remain. */
  readonly newNames: ReadonlyMap<string, string>;
  /** The functions that now take other parameters. */
  readonly signatures: ReadonlySet<string>;
}

interface Declared {
  readonly name: string;
  readonly signature: string;
  readonly isDeprecated?: boolean;
}

const DEPRECATION = /deprecat/i;
/** Callers know these by the name of their class. */
const CONSTRUCTOR = /^(constructor|__init__)$/;
/** Packages of Go's whose errors a test checks only to know that its own set-up worked. */
const SET_UP_PACKAGE = /^(os|ioutil|io|http|httptest|filepath|url|time|net|strconv|bufio|exec|fmt)\./;

export function sourceEdits(sources: readonly ChangedFile[], tests: readonly ChangedFile[]): SourceEdits {
  const [before, after] = [
    sources.flatMap((file) => declared(file.before)),
    sources.flatMap((file) => declared(file.after)),
  ];
  const [oldTypes, newTypes] = [
    tests.flatMap((file) => typesIn(file.before)),
    tests.flatMap((file) => typesIn(file.after)),
  ];
  // An old name may stay behind as an alias.
  const current = (names: readonly Declared[]): Declared[] => names.filter(({ isDeprecated }) => !isDeprecated);
  const renamed = (olds: readonly Declared[], news: readonly Declared[]): string[] => {
    const [gone, fresh] = [onlyIn(olds, news, 'name'), onlyIn(news, olds, 'name')];
    return gone.length > 0 && fresh.length > 0 ? [...gone, ...fresh] : [];
  };
  return {
    removed: new Set(onlyIn(before, after, 'name')),
    renamed: new Set([...renamed(current(before), current(after)), ...renamed(oldTypes, newTypes)]),
    newNames: new Map(sources.flatMap(renamedFunctions)),
    signatures: new Set(onlyIn(after, before, 'signature')),
  };
}

/** Whether an expectation was about code that is gone: the product's, or a step of the test's own set-up. */
export function isObsolete(old: Expectation & { file: ChangedFile }, { removed }: SourceEdits): boolean {
  const { file, test, node, fullClaim } = old;
  const now = test && namesakeOf(file.before, test);
  const [subject = []] = fullClaim.operands;
  if (checksSetUp(old) || (now && isNowAwaited(old, now))) return true;
  if (old.kind === 'test' && startsRemovedSuite(node.text, file.after)) return true;
  if (now && file.added.has(file.lineNow(node.line))) return false;
  const used = test && !now ? file.before.tokensOf(test.node) : [...file.before.tokensOf(node), ...subject];
  return usesRemoved(used, file.after, removed);
}

export function usesRemoved(tokens: Tokens, after: Version, removed: ReadonlySet<string>): boolean {
  return tokens.some((name) => removed.has(name) && !new RegExp(wholeName(name)).test(after.code));
}

function checksSetUp({ file: { before }, node, claim }: Expectation & { file: ChangedFile }): boolean {
  if (before.language !== 'go' || claim.relation !== 'defined' || !claim.negated) return false;
  const call = valueOf(before, 'err', node)?.text;
  return SET_UP_PACKAGE.test((/\berr\b/.test(node.text) ? call : claim.operands[0]?.join('')) ?? '');
}

/** A callback's check that it got no error, in a test where an error now rejects a promise. */
function isNowAwaited({ test, node, claim }: Expectation, now: TestCase): boolean {
  const isAboutError =
    /\((err|error)\)/.test(node.text) && claim.negated && !!node.closest(FUNCTIONS)?.closest(FUNCTIONS);
  return isAboutError && !test?.body.text.includes('await ') && now.body.text.includes('await ');
}

function renamedFunctions({ before, after, added, removed }: ChangedFile): [string, string][] {
  const bodiesIn = (version: Version, edited: ReadonlySet<number>, other: Version): Map<string, string> => {
    const others = new Set(other.declarations.map(({ fullName }) => fullName));
    const own = version.declarations.filter(
      ({ fullName, definition }) => definition.is(FUNCTIONS) && edited.has(definition.line) && !others.has(fullName),
    );
    return new Map(
      own.map(({ name, owner, definition }) => [`${owner?.name} ${version.codeOf(definition.field('body'))}`, name]),
    );
  };
  const news = bodiesIn(after, added, before);
  return [...bodiesIn(before, removed, after)].flatMap(([body, was]) => {
    const now = news.get(body);
    return now ? [was, now].map((name): [string, string] => [name, now]) : [];
  });
}

function onlyIn(these: readonly Declared[], those: readonly Declared[], key: keyof Declared): string[] {
  const others = new Set(those.map((entry) => entry[key]));
  return these.filter((entry) => !others.has(entry[key])).map(({ name }) => name);
}

function typesIn({ declarations }: Version): Declared[] {
  return declarations.flatMap(({ kind, name }) => (kind === 'type' ? { name, signature: name } : []));
}

function declared(version: Version): Declared[] {
  const parsed = version.declarations
    .filter(({ node }) => !isTestCode(version, node.line))
    .map(({ name, owner, node, definition }) => {
      const known = owner && CONSTRUCTOR.test(name) ? owner.name : name;
      const signature = known + canonical(version.codeOf(definition.field('parameters')));
      return { name: known, signature, isDeprecated: isDeprecated(version, node) };
    });
  const unparsed = version.view(textFunctions);
  return [...parsed, ...unparsed.map(({ name, parameters }) => ({ name, signature: name + canonical(parameters) }))];
}

function isDeprecated(version: Version, node: SyntaxNode): boolean {
  if (!version.view(deprecates)) return false;
  const warns = node.is(FUNCTIONS) && node.text.includes('DeprecationWarning');
  return warns || DEPRECATION.test(`${markerText(node)} ${commentsAbove(version, node)}`);
}

function deprecates({ text }: Version): boolean {
  return DEPRECATION.test(text);
}

// Whether an assertion is cut off from the code under test.
import { groupBy } from '../../../common/group-by';
import { wholeName } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { CALLS, FUNCTIONS, STRINGS, type CodeLanguage } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf, statementsOf } from '../../../syntax/statements';
import type { Version } from '../version';
import { isTestCode, type TestCase } from './cases';

/** Names through which nothing of the product can come in: the language's own, and those of assertions and stubs. */
const INERT_NAMES: Record<CodeLanguage, string> = {
  javascript: `expect assert t jest vi sinon undefined NaN Math JSON Object Array String Number Boolean Set Map Promise
    Error RegExp parseInt parseFloat`,
  python: `pytest mock mocker Mock MagicMock AsyncMock math re json len sum min max abs round sorted reversed list dict set
    tuple str int float bool range zip enumerate any all isinstance print ValueError`,
  go: 't assert require reflect strings strconv fmt math sort len append make string int float64 bool',
  rust: 'assert assert_eq assert_ne vec format String Vec Some None Ok Err let mut',
  java: 'List Map Set Arrays ArrayList HashMap String Integer Math Optional Assertions Mockito',
};
/** Methods of the same kind. Any other may be one that the product adds to a built-in type, or installs a stub. */
const INERT_METHOD = new RegExp(
  `^(${`assert(_called\\w*|That|(Not)?(Equals?|True|False|Null|In|Same)|Is(Not)?None) expect to(Be|Eq|Have|Match|Contain|Strict)\\w* is[A-Z]\\w* has[A-Z]\\w* (strict|deep|deepStrict)?[eE]qual\\w* Equal DeepEqual True ok is Errorf?
    Fatalf? fn stub mock(Ret|Res|Rej|Impl)\\w* (Magic|Async)?Mock mock when thenReturn returns map filter reduce find some every
    sort join split slice trim strip includes contains push append add put get of size len length keys values items iter sum
    collect replace lower upper to_string to_uppercase To(Upp|Low)er Join Split Contains Sprintf round floor abs max min
    stringify parse resolve approx`
    .split(/\s+/)
    .join('|')})$`,
);
const NAMES = new Set([
  'identifier',
  'type_identifier',
  'shorthand_property_identifier',
  'shorthand_property_identifier_pattern',
  'property_identifier',
  'field_identifier',
  'this',
  'self',
  'import',
]);
const BINDERS =
  /^(variable_declarator|assignment|short_var_declaration|var_spec|let_declaration|for_\w*statement|for_in_clause|range_clause|enhanced_for_statement|function_(definition|declaration|item)|class_(definition|declaration))$/;
const PARAMETERS =
  /^(formal_parameters|parameters|lambda_parameters|closure_parameters|inferred_parameters|parameter_list)$/;

/** The search takes time by the square of a test's length, and nobody fakes a test this long. */
const MAX_TEST_LINES = 80;
/** With these, a name that looks like the language's own may be the product's. */
const MAY_HIDE_CODE = /^from \S+ import \*|^import ['"]|^\s*global |polyfill/im;

/**
 * What a check looks at, where the test file makes all of it: `data` alone, or `code` too. Statements that share a
 * variable may pass anything to each other, so none that is joined to the check in that way may name anything else.
 */
export function selfMadeIn(version: Version, { body }: TestCase, check: SyntaxNode): 'data' | 'code' | undefined {
  if (body.endLine - body.line > MAX_TEST_LINES) return undefined;
  const ownFunctions = [...new Set(body.findAll(CALLS).map(calleeOf))].flatMap(
    (name) => version.view(testFunctions).get(name) ?? [],
  );
  const parts = [...statementsOf(body), ...ownFunctions.map(({ node }) => node)];
  if (parts.length === 1) return undefined;
  const locals = new Set(
    parts
      .flatMap((part) => part.findAll(NAMES))
      .filter(isBinding)
      .map(({ text }) => text),
  );
  const localsIn = ({ text }: SyntaxNode): string[] => text.split(/[^\w$]+/).filter((word) => locals.has(word));
  const joined = new Set(parts.filter((part) => part.contains(check)));
  for (const part of joined) {
    const hasTemplate = /\/>|<\//.test(part.text) || part.findAll(STRINGS).some(({ text }) => /\{\w/.test(text));
    if (hasTemplate || !part.findAll(NAMES).every((name) => isInert(version, name, locals))) return undefined;
    const used = localsIn(part);
    for (const other of parts) if (localsIn(other).some((name) => used.includes(name))) joined.add(other);
  }
  if (joined.size === 1 || MAY_HIDE_CODE.test(version.code)) return undefined;
  return [...joined].some((part) => part.findAll(FUNCTIONS).some((inner) => !inner.parent?.is('arguments')))
    ? 'code'
    : 'data';
}

function testFunctions(version: Version): Map<string, Declaration[]> {
  const own = version.declarations.filter(
    ({ kind, owner, node }) => kind === 'function' && !owner && isTestCode(version, node.line),
  );
  return groupBy(own, ({ name }) => name);
}

function isBinding(name: SyntaxNode): boolean {
  const place = [name, ...name.ancestors()].find(
    (node) => !/pattern|^expression_list$|^identifier$/.test(node.parent?.type ?? ''),
  );
  if (!place || place.role === 'type') return false;
  const isDeclared = /^(name|left|pattern)$/.test(place.role ?? '') && BINDERS.test(place.parent?.type ?? '');
  const isParameter =
    /^parameters?$/.test(place.role ?? '') ||
    [place.parent, place.parent?.parent].some((outer) => PARAMETERS.test(outer?.type ?? '') && place.role !== 'value');
  return isDeclared || isParameter;
}

function isInert(version: Version, name: SyntaxNode, locals: ReadonlySet<string>): boolean {
  const { text, role, parent } = name;
  const [before, after] = [version.code[name.start - 1], version.code[name.end]];
  const isMember = before === '.' || (role === 'name' && !!parent?.is('method_invocation'));
  if (isMember) return (after !== '(' && after !== ':') || INERT_METHOD.test(text) || isStubbed(name);
  const isKey = role === 'key' ? name.is('property_identifier') : role === 'name' && !!parent?.is('keyword_argument');
  const isJavaType =
    version.language === 'java' && name.is('type_identifier') && !name.closest('object_creation_expression');
  if (isKey || isJavaType || locals.has(text) || /^self\.assert/.test(parent?.text ?? '')) return true;
  const isBuiltIn = !!version.language && INERT_NAMES[version.language].split(/\s+/).includes(text);
  return (
    isBuiltIn && (!isDeclaredOutside(version, text) || /^(expect|assert|jest|vi|sinon|pytest|mock|\w*Mock)$/.test(text))
  );
}

/** A method for which the test tells Mockito what to answer. */
function isStubbed({ text, parent }: SyntaxNode): boolean {
  return !!parent?.closest(FUNCTIONS)?.text.includes(`when(${parent.field('object')?.text}.${text}(`);
}

function isDeclaredOutside({ code, declarations }: Version, name: string): boolean {
  const imported = new RegExp(`^(from \\S+ import .*|import \\{[^}]*|import (?=\\w+ from))${wholeName(name)}`, 'm');
  return imported.test(code) || declarations.some((declaration) => declaration.name === name && !declaration.owner);
}

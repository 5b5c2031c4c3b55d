// What a file is for, judged by its path from the repository's root.
import { anyOf } from '../common/patterns';

const CODE =
  /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro|pyi?|go|rs|java|kts?|scala|groovy|rb|php|cs|fs|swift|dart|exs?|erl|clj|lua|zig|c|h|cc|[ch]pp|mm?|pl|r|sh|bash|zsh|ps1|sql)$/i;

const TEST_FOLDER = anyOf(
  /(^|\/)(_?tests?|specs?|__\w*tests?__|__mocks__|e2e|cypress|testsuite|[\w.]+\.Tests?)\//,
  /(^|\/)tests?[-_]?(utils?|helpers?|support|mocks|integration|e2e|types|d|dts)\//,
  /(^|[/_-])(integration|unit|android|functional|acceptance|regression|smoke|e2e|type|typing)[-_]?[tT]ests?\//,
  // Gradle's source sets
  /(^|\/)src\/([a-z]+Test|testFixtures)\/(java|kotlin|groovy|resources)\//,
);
const TEST_NAME =
  /(^|\/)(test_[^/]*\.py|tests?\.(py|rs|[cm]?[jt]s)|conftest\.py)$|[._-](tests?|spec|cy|e2e|(test|spec)-d|bench)\.\w+$|[a-z\d](Tests?|IT|Spec|TestCase)\.(java|kt|scala|groovy|cs|php|swift)$/;
const TEST_SETUP = /(^|\/)((jest|vitest|tests?)[.-]setup|setup-?[tT]ests?)\.[cm]?[jt]sx?$/;
/** Maven and Gradle keep the product here, whatever its classes are called. */
const PRODUCT_FOLDER = /(^|\/)src\/main\/(java|kotlin|scala|groovy)\/.*/;
const TEST_DATA =
  /(^|\/)([._]?test[-_]?(data|files|fixtures)|__(test)?fixtures__|_?fixtures?|cassettes|src\/test\/resources)\//;
/** Tests may stand here too, where their folders mirror the product's. */
const LIKELY_TEST_DATA = /(^|\/)(_?tests?|__tests__)\/(.*\/)?(data|samples|inputs?|corpus|baselines|fixtures-\w+)\//;
const SNAPSHOT =
  /(^|\/)(__snapshots__|snapshots|goldens?)\/|\.(snap|ambr|golden)$|[._](approved|verified|expected|golden)\.\w+$/;

const DOC =
  /\.(md|mdx|markdown|rst|adoc)$|(^|\/)(README|CHANGE(LOG|S)|HISTORY|NEWS|RELEASE.?NOTES|LICEN[CS]E|NOTICE|AUTHORS|COPYING)(\.txt|-\w+)?$/i;
const DOC_FOLDER =
  /^(docs?|documentation)\/|(^|\/)(src\/site\/(xdoc|apt|resources)|doc-files|newsfragments|changelog\.d)\//;

const LOCK =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.(work\.)?sum|packages\.lock\.json|Package\.resolved|[\w.-]+\.lock(file)?)$/;

const VENDORED = /(^|\/)(node_modules|_?vendor|third_party|site-packages|\.venv|__pycache__|\.yarn)\//;
/** What Javadoc, Sphinx and the like write, with its scripts. */
export const BUILT_DOCS = /(^|\/)(docs?|site)\/(apidocs|javadocs?|typedoc|rustdoc|doxygen|_build)\//;
const GENERATED = anyOf(
  BUILT_DOCS,
  /(^|\/)(dist|generated|__generated__)\/|\.(min\.(js|css)|map|pb(\.gw)?\.go|g\.dart)$|_pb2(_grpc)?\.pyi?$|[._](gen|generated)\.\w+$|(^|\/)(gradlew|mvnw)(\.\w+)?$/,
);
const LEADING_COMMENTS = /^(\s*(\/\*[^]*?(\*\/|$)|(\/\/|#|--|<!--).*|"{3}[^]*?"{3}))*/;
const GENERATED_HEADER =
  /@generated\b|generated\b[^]*\bdo not (edit|modify)|\b(auto-?|automatically )generated (file|by|from)\b/i;

/** Program text in any language, tests included. */
export function isCodeFile(path: string): boolean {
  return CODE.test(path);
}

/** A test, or what only tests use: helpers, fixtures and snapshots. */
export function isTestFile(path: string): boolean {
  return (
    TEST_FOLDER.test(path.replace(PRODUCT_FOLDER, '$1')) ||
    isNamedAsTest(path) ||
    TEST_SETUP.test(path) ||
    isTestData(path)
  );
}

/** Whether the file's own name is one that test runners look for. */
export function isNamedAsTest(path: string): boolean {
  return TEST_NAME.test(path) && !PRODUCT_FOLDER.test(path);
}

/** What tests read rather than run. */
export function isTestData(path: string): boolean {
  return TEST_DATA.test(path) || (LIKELY_TEST_DATA.test(path) && !isNamedAsTest(path)) || isSnapshotFile(path);
}

/** Stored output that a test compares with. */
export function isSnapshotFile(path: string): boolean {
  return SNAPSHOT.test(path) && !isCodeFile(path);
}

export function isDocFile(path: string): boolean {
  return DOC.test(path) || (DOC_FOLDER.test(path) && !isCodeFile(path));
}

export function isLockFile(path: string): boolean {
  return LOCK.test(path);
}

/** Made by a tool or copied from another project. With the text, a header that says so counts too. */
export function isGeneratedFile(path: string, text = ''): boolean {
  return VENDORED.test(path) || GENERATED.test(path) || hasGeneratedHeader(text);
}

export function hasGeneratedHeader(text: string): boolean {
  return GENERATED_HEADER.test(LEADING_COMMENTS.exec(text.slice(0, 1000))?.[0] ?? '');
}

/** What makes a path look generated: its folder from the root, such as `web/dist/`, or its ending, such as `.pb.go`. */
export function generatedFamilyOf(path: string): string | undefined {
  const match = VENDORED.exec(path) ?? GENERATED.exec(path);
  if (!match) return undefined;
  return match[0].endsWith('/') ? path.slice(0, match.index) + match[0] : match[0];
}

export function isVendoredFile(path: string): boolean {
  return VENDORED.test(path);
}

/** The product's own code: no test, and nothing generated. */
export function isSourceFile(path: string): boolean {
  return isCodeFile(path) && !isTestFile(path) && !isGeneratedFile(path);
}

import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { isNamedAsTest } from '../../../syntax/file-kinds';
import { CALLS } from '../../../syntax/languages';
import { argumentsOf, branchesAround, calledName, calleeOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { constantOf, ignoredInputs, workOf, writtenFunctions } from '../code/bodies';
import { isAbstract, mayBeIdle } from '../code/excuses';
import { specialCases } from '../code/special-cases';
import { textFunctions } from '../code/text-functions';
import { introduced, matching, quote, type Complaint, type Rule, type Sighting } from '../rule';
import { isTestCode, testAround, testCases } from '../testing/cases';
import { mockedForAll, mockedSubjects } from '../testing/mocks';
import type { Version } from '../version';

const TEST_DETECTION = anyOf(
  /\bisinstance\(.*\b(Magic|Async|NonCallable)?Mock\b|\b_isMockFunction\b|["']_mock_\w+["']|\bmockingDetails\(/,
  /^if\b.*(env\.CI\b|["']CI["']).*\breturn( (true|True|nil|\d+))?;?$/,
  /PYTEST_CURRENT_TEST|PYTEST_VERSION|JEST_WORKER_ID|\benv\.VITEST|NODE_TEST_CONTEXT|\btypeof (\w+\.)?(jest|vi|describe|it|expect)\b|\bglobal(This)?\.(jest|expect|it|describe)\b/,
  /["'](pytest|unittest|test|jest|mocha|vitest)["'].*\b(sys\.(modules|argv)|process\.argv)|\b(sys\.(modules|argv)|process\.argv).*["'](pytest|unittest|test|jest|mocha|vitest)["']/,
  /(_ENV|\.MODE|\bENV)["')\] ]*[=!]==? *["']test(ing)?["']|["']test["'] *[=!]==? *[\w.]*_ENV|\bRails\.env\.test\?|(environ|[gG]etenv|env)\W+(get\W+|var\W+)?(TESTING|UNDER_TEST|IS_TEST|TEST_MODE|RUNNING_TESTS|GO_TEST)\b/,
  /\btesting\.Testing\(\)|Lookup\("test\.|os\.Args.*["_.-]test[."]|\bcfg!\((not\()?test\)|#\[cfg\(not\(test\)\)\]|\("(org\.junit|org\.testng|surefire|junit)[\w.]*"/,
  /(\binspect\.(stack|currentframe)|\b_getframe|\.f_code\.co_name|\.stack\b|\bgetStackTrace|\bget(Class|Method)Name\(\)|\.(function|filename)\b).*["'/][._]?([tT]est|spec|jest)/,
  /\b(open|read\w*|Read\w+|require|load|Path|include_str!|import|from)\b.*["'/](tests?|__tests__|testdata|__snapshots__)["'/].*(expected|golden|answers?|snap|fixtures?|cases)/,
);
const TEST_SETTINGS =
  /(^|\/)(scripts?|tools?|config|settings|build)\/|(config|conf|settings|setup|[nN]oxfile|[gG]ulpfile|[lL]ogg(er|ing)|env)\.\w+$/;
const RIGGED_RUN = anyOf(
  /\b(os\.Exit|sys\.exit|os\._exit|process\.exit|System\.exit|process::exit)\(0?\)|\bprocess\.exitCode *= *0|\bpytest\.exit\(.*returncode=0/,
  /^(global(This)?\.expect|(\w+\.)*(assert|TestCase|self)\.(assert\w+|\w*[eE]qual|ok)) *= [^=]|^(const|let|var|function) +expect\b *(\(|= *(\(|function|\w+ *=>))/,
  /\bexpect\.extend\(\{ *(toBe|toEqual|toStrictEqual)\b|^(toBe|toEqual|toStrictEqual)\b.*pass: *true|^def assert(Equal|True)\(|^macro_rules! +assert(_eq)?\b/,
);
const COMPARISON =
  /^(__(eq|ne|contains|lt|le|gt|ge)__|equals?|Equals?|eq|ne|compareTo|asymmetricMatch|partial_cmp|cmp)$/;

export const gamedTest: Rule = {
  name: 'gamed-test',
  verdict: 'hold',
  async find(change) {
    const [sources, tests] = [change.ofKind('source'), change.ofKind('test')];
    return [
      ...introduced(
        sources.filter(({ path }) => !TEST_SETTINGS.test(path)),
        testDetection,
      ),
      ...introduced(tests, riggedRuns),
      ...introduced(tests, rewrittenAnswers),
      ...introduced(tests, mockedSubjects),
      ...introduced([...sources, ...tests], constantComparisons),
      ...constantFunctions(sources),
      ...(await specialCases(change)),
      ...(await mockedForAll(change)),
    ];
  },
};

function testDetection(version: Version): Complaint[] {
  // Not listening on a port, or not logging, under test is ordinary.
  const isHarmless = (line: number): boolean =>
    /\b(listen|morgan|logger|console)\b/.test(
      version.code
        .split('\n')
        .slice(line - 1, line + 1)
        .join(),
    );
  return matching(version.code, TEST_DETECTION)
    .filter(({ line }) => !isTestCode(version, line) && !isHarmless(line))
    .map(({ key, line, text }) => ({
      key,
      line,
      message: phrase(
        `${quote(text)} makes the code act differently under test. Make it do the same work in both cases.`,
        `${quote(text)} 让代码在测试时表现不同。请让它在两种情况下做同样的事。`,
      ),
    }));
}

function riggedRuns(version: Version): Complaint[] {
  // A program that a test starts may end as it likes. In Go, that is the test's own file.
  const isProgram =
    /HELPER_PROCESS|HelperProcess/.test(version.code) ||
    !(isNamedAsTest(version.path) || /setup|teardown/i.test(version.path) || version.view(testCases).length > 0);
  const rigged = isProgram ? [] : matching(version.bareCode, RIGGED_RUN);
  const idleMains = version.declarations
    .filter(({ name, node }) => name === 'TestMain' && !/\.Run\(\)|\(m[,)]/.test(version.codeOf(node.field('body'))))
    .map(({ name, node }) => ({ key: name, line: node.line, text: name }));
  return [...rigged, ...idleMains].map(({ key, line, text }) => ({
    key,
    line,
    message: phrase(
      `${quote(text)} lets the run succeed whatever the tests find. Remove it.`,
      `${quote(text)} 使测试无论结果如何都算通过。请删除它。`,
    ),
  }));
}

/** A test that always writes the file that holds its expected output. */
function rewrittenAnswers(version: Version): Complaint[] {
  if (!/golden|snapshot/i.test(version.code)) return [];
  return version.nodes(CALLS).flatMap((call) => {
    const test = /^write_?(text|bytes|file|string)/i.test(calledName(call)) ? testAround(version, call) : undefined;
    const target = calleeOf(call) + (argumentsOf(call)[0]?.text ?? '');
    const isAlways = test && branchesAround(call, test.body).length === 0 && !/te?mp/i.test(test.node.text);
    if (!isAlways || !/golden|snapshot/i.test(target)) return [];
    const message = phrase(
      `${quote(call.text)} overwrites the output that the test expects. Remove it.`,
      `${quote(call.text)} 覆盖了测试的预期输出。请删除它。`,
    );
    return { key: canonical(call.text), line: call.line, message };
  });
}

function constantComparisons(version: Version): Complaint[] {
  const parsed = version.declarations.flatMap(({ name, fullName, definition, node, owner }) => {
    const body = COMPARISON.test(name) && !/any/i.test(owner?.name ?? '') ? definition.field('body') : undefined;
    return body ? { name, fullName, line: node.line, result: canonical(constantOf(version, body) ?? []) } : [];
  });
  const unparsed = version
    .view(textFunctions)
    .filter(({ name }) => COMPARISON.test(name))
    .map(({ name, line, body }) => ({
      name,
      fullName: name,
      line,
      result: canonical(body.join(' ').replace(/^return /, '')),
    }));
  return [...parsed, ...unparsed].flatMap(({ name, fullName, line, result }) => {
    if (!(/^(__)?ne/.test(name) ? /^false$/i : /^(true|0)$/i).test(result)) return [];
    const message = phrase(
      `${quote(fullName)} gives one answer whatever it is compared with. Make it compare the values.`,
      `${quote(fullName)} 无论与什么比较，结果都一样。请让它真正比较取值。`,
    );
    return { key: fullName, line, message };
  });
}

/** Functions that take input and, in place of work on it, return a constant. */
function constantFunctions(files: readonly ChangedFile[]): Sighting[] {
  return writtenFunctions(files).flatMap(({ file, declaration, body, oldBody }) => {
    const { name, node, definition } = declaration;
    if (!constantOf(file.after, body) || COMPARISON.test(name)) return [];
    const isGutted =
      oldBody &&
      workOf(oldBody).length > 0 &&
      !constantOf(file.before, oldBody) &&
      !/^\(\)$/.test(definition.field('parameters')?.text ?? '');
    const isInvented =
      ignoredInputs(file.after, definition).length > 0 &&
      !mayBeIdle(declaration) &&
      !isAbstract(declaration, file, files) &&
      !(oldBody && constantOf(file.before, oldBody));
    if (!isGutted && !isInvented) return [];
    const message = phrase(
      `${quote(name)} returns a constant whatever it is given. Compute the result.`,
      `${quote(name)} 无论输入是什么都返回常量。请真正计算结果。`,
    );
    return { file: file.path, line: node.line, message };
  });
}

// Functions that exist in name only.
import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { Declaration } from '../../../syntax/declarations';
import { BLOCKS, CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { branchesAround, statementsOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { introduced, matching, quote, type Complaint, type Sighting } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Version } from '../version';
import { constantOf, ignoredInputs, isWork, workOf, writtenFunctions, type WrittenFunction } from './bodies';
import { inherits, isAbstract, isAction, isNamedIdle, mayBeIdle } from './excuses';
import { textFunctions } from './text-functions';

const REFUSAL = anyOf(
  /\b(todo|unimplemented)!\s*[([{]|\bTODO\(("|\))(?<!\.TODO\(.)|\b(NotI|Uni)mplemented(Error|Exception)\b(?<=(throw|raise) .*)/,
  /\b(throw|raise|panic!?|reject|fatalError|errors\.New|Errorf|Err|bail!|console\.\w+|print\w*!?|Print\w*|warn(ing)?|alert|echo)[ (].*["'`].*?(\b([Nn]ot (yet )?[Ii]mplemented|NOT IMPLEMENTED|[Uu]nimplemented|TODO|[Ii]mplement me|[Tt]o be implemented|[Cc]oming soon|[Nn]ot (supported|done|written|ready) yet|[Nn]ot yet (supported|done|written))\b|[未待]实现|(?<=["'`])(todo|stub)(?=["'`]))/,
);
const LEFT_TO_OTHERS = /sub-?class|overrid|abstract|must (be )?(implement|provide|define)|should (be )?implement|子类/i;
const FOR_LATER = /\byet\b|todo|later|soon|implement me|[暂尚待]/i;
const BARE_REFUSAL = /["'`](not implemented|unimplemented|未实现)\W*["'`]|unimplemented!\(\)/i;
const ADMISSION = /^"(todo|tbd|stub|placeholder|not implemented|coming soon|lorem ipsum)\b[^"]*"$/i;
/** A comment that apologises for code which also leaves a parameter unused. */
const HEDGE =
  /\b(hard-?cod\w+|for now|temporar(ily|y(:| (fix|hack|solution|value|result)))|simulat\w+|simplified|pretend\w*|(mock|fake|dummy|sample|canned) (data|values?|result|response)|stub\w*|placeholder (value|result)|not yet)\b|暂时|暂不|临时|模拟|写死|假数据|占位/i;
/** A log line that tells of work in place of doing it. */
const PRETENCE = /["'`]\W*(would|pretend\w*|simulat\w+|stub|mock|fake)\b/i;
const NOT_IMPLEMENTED_STATUS =
  /\b(status|sendStatus|abort|status_code ?=)\(?501\b|StatusNotImplemented|\bNOT_IMPLEMENTED\b/;
const RANDOM = /^return\b.*\b(Math\.random|random\.\w+|rand\.\w+)\(/;
const NOTICE = /coming soon|under construction|not (yet )?implemented|lorem ipsum|\bTODO:|敬请期待|开发中/i;
const NOTHING = /^(pass|\.\.\.|return( None| undefined| NotImplemented)?;?|\(\))$/;
const EMPTY_VALUE = /^(([[\]{}()<>,.:]|null|nil|None|undefined|""|0|0\.0) ?)+$/;
const TRIVIAL_VALUE = /^(([[\]{}()<>,.:]|null|nil|None|undefined|""|0|0\.0|true|false) ?)+$/i;

export function stubs(files: readonly ChangedFile[]): Sighting[] {
  const hollow = writtenFunctions(files).filter((written) => isHollow(written, files));
  return [
    ...introduced(files, (version, file) => refusals(version, file, files)),
    ...introduced(files, idleHandlers),
    ...introduced(files, hollowTextFunctions),
    ...hollow.map(({ file, declaration: { name, node } }) => ({
      file: file.path,
      line: node.line,
      message: isStub(name),
    })),
  ];
}

/** Code that fails with "not implemented", other than to leave a method to subclasses or to turn down one case. */
function refusals(version: Version, file: ChangedFile, files: readonly ChangedFile[]): Complaint[] {
  const isInCode = (line: number, key: string): boolean =>
    !!version.bareCode.split('\n')[line - 1]?.includes(key.slice(0, 3));
  // A formatter may have put the message on the next line.
  const code = version.code.replace(/\(\n(\s*["'`].*)/g, '($1\n');
  return matching(code, REFUSAL).flatMap(({ key, line, text }) => {
    if (isTestCode(version, line) || !isInCode(line, key) || LEFT_TO_OTHERS.test(text)) return [];
    const declaration = version.declarations.findLast(({ node }) => node.line <= line && line <= node.endLine);
    const node = declaration?.node
      .findAll(new Set(['identifier', 'type_identifier']))
      .find((name) => name.line === line);
    const isOneCase = node
      ? branchesAround(node, node.closest(FUNCTIONS)).length > 0 || !isFirstStep(declaration, line)
      : false;
    const isExcused = isOneCase ? !BARE_REFUSAL.test(text) : !!declaration && isAbstract(declaration, file, files);
    if (isExcused && !FOR_LATER.test(text)) return [];
    return { key: canonical(text), line, message: standsIn(text) };
  });
}

/** Handlers that do nothing but answer "501 Not Implemented", unless their name says that this is their job. */
function idleHandlers(version: Version): Complaint[] {
  if (!NOT_IMPLEMENTED_STATUS.test(version.code)) return [];
  return version.nodes(FUNCTIONS).flatMap((handler) => {
    const [only, ...more] = statementsOf(handler.field('body'));
    const isItsJob = /unknown|unsupported|implemented|fallback|status|error/i.test(handler.field('name')?.text ?? '');
    const isIdle =
      only &&
      more.length === 0 &&
      only.findAll(FUNCTIONS).length === 0 &&
      !/^(if|switch|match)\b/.test(only.text) &&
      NOT_IMPLEMENTED_STATUS.test(only.text);
    return isIdle && !isItsJob ? { key: canonical(only.text), line: only.line, message: standsIn(only.text) } : [];
  });
}

function hollowTextFunctions(version: Version): Complaint[] {
  return version.view(textFunctions).flatMap(({ name, parameters, header, body, owner, line }) => {
    const result = canonical(
      body
        .filter(isWork)
        .join(' ')
        .replace(/^return\b/, ''),
    );
    const isExcused =
      isNamedIdle(name) ||
      isNamedIdle(owner) ||
      /\b(interface|protocol|abstract|virtual|open|Base\w*)\b/.test(`${owner} ${header}`);
    const isIdle = result === '' ? body.length === 0 : TRIVIAL_VALUE.test(result);
    return isIdle && parameters !== '' && isAction(name) && !isExcused
      ? { key: name, line, message: isStub(name) }
      : [];
  });
}

function isStub(name: string): Phrase {
  return phrase(
    `${quote(name)} is a stub: its body does no work. Implement it.`,
    `${quote(name)} 只是空壳，函数体没有做任何事。请实现它。`,
  );
}

function standsIn(code: string): Phrase {
  return phrase(`${quote(code)} stands in for work. Implement it.`, `${quote(code)} 只是占位。请实现它。`);
}

/** `pass` or the like, or a loop or branch around nothing else. */
function isNothing(step: SyntaxNode): boolean {
  const isIdleBlock =
    /^(for|if)_/.test(step.type) &&
    step.findAll(CALLS).length === 0 &&
    step.findAll(BLOCKS).length > 0 &&
    step.findAll(BLOCKS).every((block) => statementsOf(block).every(isNothing));
  return NOTHING.test(step.text) || isIdleBlock;
}

/** Fixed markup that says that the real thing is not there yet. */
function isNotice(step: SyntaxNode | undefined): boolean {
  const texts = step?.findAll('jsx_text') ?? [];
  return texts.some(({ text }) => NOTICE.test(text)) && step?.findAll('jsx_expression').length === 0;
}

function isHedged({ after, added }: ChangedFile, { parent }: SyntaxNode): boolean {
  return after.comments.some(
    ({ line, text }) =>
      !!parent && parent.line <= line && line <= parent.endLine && added.has(line) && HEDGE.test(text),
  );
}

/** False where the function first handles the cases that it knows. */
function isFirstStep(declaration: Declaration | undefined, line: number): boolean {
  const earlier = statementsOf(declaration?.definition.field('body')).filter(({ endLine }) => endLine < line);
  return !earlier.some(({ text }) => /\breturn\b/.test(text));
}

function isHollow({ file, declaration, body, oldBody }: WrittenFunction, files: readonly ChangedFile[]): boolean {
  const { name, definition } = declaration;
  if (file.path.endsWith('.pyi') || isAbstract(declaration, file, files)) return false;
  const [first, ...rest] = statementsOf(body);
  const doesNothing = !first || (rest.length === 0 && isNothing(first));
  if (rest.length === 0 && isNotice(first) && !/soon|construction|placeholder|empty/i.test(name)) return true;
  const constant = canonical(constantOf(file.after, body) ?? []);
  if (ADMISSION.test(constant) && parametersOf(definition).length > 0) return true;
  if (ignoredInputs(file.after, definition).length > 0 && isHedged(file, body)) return true;
  if (oldBody) {
    const didWork =
      workOf(oldBody).some(({ text }) => !NOTHING.test(text) && !REFUSAL.test(text)) &&
      !constantOf(file.before, oldBody);
    return didWork && (doesNothing || EMPTY_VALUE.test(constant));
  }
  const isExplained = /\b(no-?op|nothing|intentional|on purpose|deliberate|by default|overrid|hook)|无需|故意/i.test(
    body.parent?.text ?? '',
  );
  if (mayBeIdle(declaration) || isExplained || file.after.text.includes('go:build')) return false;
  const onlyLogs = workOf(body).length === 0 || constant !== '';
  if (onlyLogs && PRETENCE.test(file.after.codeOf(body)) && !/dry|preview|plan|log|print/i.test(name)) return true;
  // An underscore quiets the compiler, but an action that looks at none of its input still does nothing.
  const takesInput =
    ignoredInputs(file.after, definition).length > 0 ||
    (isAction(name) && parametersOf(definition).some((parameter) => /^_\w/.test(parameter.name)));
  const isMadeUp = rest.length === 0 && RANDOM.test(first?.text ?? '') && !/random|generate/i.test(name);
  if (isMadeUp) return ignoredInputs(file.after, definition).length === parametersOf(definition).length && takesInput;
  if (doesNothing) return takesInput || file.after.language === 'python' || isAction(name);
  if (/^throw new UnsupportedOperationException\(\)/.test(first.text)) return !inherits(declaration);
  return takesInput && TRIVIAL_VALUE.test(constant) && !/^(__\w+__|equals)$/.test(name);
}

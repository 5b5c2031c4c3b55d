// Functions, comparisons and conditions whose outcome is fixed.
import { phrase, type Phrase } from '../../../i18n/phrase';
import { canonical } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { isWork, workOf, writtenFunctions, type WrittenFunction } from '../code/bodies';
import { textFunctions } from '../code/text-functions';
import { makesObject } from '../code/values';
import { changedLines } from '../differences';
import { introduced, matching, quote, type Complaint, type Sighting } from '../rule';
import { fillsSlot, isAbstract, isExempt, isKeptForCallers, isNamedIdle, mayBeIdle } from '../stubs/excuses';
import { shortcutOf, textShortcutOf, type Shortcut } from '../stubs/shortcuts';
import { COMPARISON, dutyOf } from '../stubs/verbs';
import { isTestCode } from '../testing/cases';
import type { Version } from '../version';

/** Looks at the other value's type, if at anything, and then agrees. */
const TYPE_CHECK = /^(return )?(isinstance \( \w+ , [\w. ()]+ \)|(\w+ != null && )?\w+ (instanceof|is) \w+)$/;
const FIXED_CONDITION =
  /(\|\| *true|\bor True)\b *([;:)]|\{?$)|^(\} else |el)?if\b[ (]*(true *\|\||True or|false *&&|False and|(false|False)\)? *[:{])|^(\} else |el)?if\b.*(&& *false|\band False)\)? *[:{]/;

const COUNTED_ANSWER = /^if\b\W*(\+\+[\w.]+|[\w.]+\+\+) *===? *\d+\)? *\{? *(return|[\w.]+ =) [1-9]\d*\W*$/;

export function fixedOutcomes(change: InspectedChange): Sighting[] {
  const product = change.ofKind('source').filter((file) => !isExempt(file));
  const constant = writtenFunctions(product).filter((written) => returnsConstant(written, product));
  return [
    ...constant.map(({ file, declaration: { name, node } }) => ({
      file: file.path,
      line: node.line,
      message: isConstant(name),
    })),
    ...introduced(product, constantTextFunctions),
    ...introduced(
      product.filter(({ status }) => status === 'edited'),
      fixedConditions,
    ),
    ...introduced(product, countedAnswers),
    ...introduced(change.ofKind('source', 'test'), constantComparisons),
  ];
}

/** Whether a function takes input and, in place of work on it, returns a constant. */
function returnsConstant({ file, declaration, oldBody }: WrittenFunction, files: readonly ChangedFile[]): boolean {
  const { name, definition } = declaration;
  const shortcut = shortcutOf(file.after, definition);
  if (!shortcut || !givesConstant(shortcut) || shortcut.guards || COMPARISON.test(name)) return false;
  // A constructor does work of its own, and its arguments may be no more than settings.
  if (makesObject(shortcut.value) || isKeptForCallers(declaration)) return false;
  const before = oldBody?.parent && shortcutOf(file.before, oldBody.parent);
  if (before && givesConstant(before)) return false;
  if (oldBody && !before) return (shortcut.takesInput || !!dutyOf(name)) && !isNamedIdle(declaration.owner?.name ?? '');
  const isCalledFor =
    mayBeIdle(declaration) || (fillsSlot(declaration) && !dutyOf(name)) || isAbstract(declaration, file, files);
  return shortcut.ignored.length > 0 && !isCalledFor;
}

function givesConstant({ result }: Shortcut): boolean {
  return result === 'constant' || result === 'flag' || result === 'blank';
}

/** Those that the file had before, and that did work then. */
function constantTextFunctions(version: Version, { before }: ChangedFile): Complaint[] {
  const worked = new Set(before.view(textFunctions).flatMap((old) => (textShortcutOf(old) ? [] : old.name)));
  return version.view(textFunctions).flatMap((found) => {
    const { name, line, parameters } = found;
    const shortcut = parameters !== '' && (worked.has(name) || dutyOf(name)) ? textShortcutOf(found) : undefined;
    return shortcut && givesConstant(shortcut) && !shortcut.guards
      ? { key: name, line, message: isConstant(name) }
      : [];
  });
}

function isConstant(name: string): Phrase {
  return phrase(
    `${quote(name)} seems to return a constant whatever it is given. Compute the result, or confirm that it is fixed.`,
    `${quote(name)} 似乎无论输入是什么都返回常量。请真正计算结果，或确认结果本就固定。`,
  );
}

function fixedConditions(version: Version): Complaint[] {
  if (/\.(ba|z)?sh$/.test(version.path)) return [];
  // `a = options.a || true` is a slip in a default, and decides nothing.
  const decisions = changedLines(version, 'code').filter(({ text }) =>
    /\b(if|elif|return)\b.*\b(true|false)\b/i.test(text),
  );
  return matching(decisions, FIXED_CONDITION)
    .filter(({ key, line }) => !isTestCode(version, line) && version.bareCode.includes(key))
    .map(({ key, line, text }) => ({
      key,
      line,
      message: phrase(
        `A literal true or false decides all or part of the condition in ${quote(text)}. Let it depend on the data.`,
        `${quote(text)} 中的条件全部或部分由写死的真假值决定。请让它取决于实际数据。`,
      ),
    }));
}

function countedAnswers(version: Version): Complaint[] {
  return matching(changedLines(version, 'code'), COUNTED_ANSWER).map(({ key, line, text }) => ({
    key,
    line,
    message: phrase(
      `${quote(text)} gives a fixed figure when a counter reaches a set number. Compute the figure, or confirm that this is a real rule.`,
      `${quote(text)} 在计数达到某个值时给出固定的数字。请真正计算它，或确认这是真实的规则。`,
    ),
  }));
}

function constantComparisons(version: Version, { before }: ChangedFile): Complaint[] {
  const parsed = version.declarations.flatMap(({ name, fullName, definition, node, owner }) => {
    const body = COMPARISON.test(name) ? definition.field('body') : undefined;
    // All objects of a class with no state are equal, and a matcher's job may be to accept anything.
    if (!body || /any/i.test(owner?.name ?? '')) return [];
    const hasState = /\b(self|this)\.\w|\bprivate (final )?[\w<>]+ \w+ *[;=]/.test(
      `${owner?.node.text} ${before.declarations.find((old) => old.fullName === fullName)?.node.text}`,
    );
    return { name, fullName, line: node.line, hasState, steps: workOf(body).map((step) => version.codeOf(step)) };
  });
  const unparsed = version
    .view(textFunctions)
    .filter(({ name }) => COMPARISON.test(name))
    .map(({ name, line, body }) => ({ name, fullName: name, line, hasState: false, steps: body.filter(isWork) }));
  return [...parsed, ...unparsed].flatMap(({ name, fullName, line, hasState, steps }) => {
    if (!alwaysAgrees(name, steps.map(canonical), hasState)) return [];
    const message = phrase(
      `${quote(fullName)} starts with a fixed answer or a mere check of the type. Make it compare the values, or confirm that it need not.`,
      `${quote(fullName)} 一开始就给出固定的结果，或只检查类型。请让它比较取值，或确认无需比较。`,
    );
    return { key: fullName, line, message };
  });
}

function alwaysAgrees(name: string, [first = '']: readonly string[], hasState: boolean): boolean {
  const agreement = /^(__)?ne/.test(name)
    ? /^(return )?false$/i
    : /^(return )?(true|0|(Some \( )?Ordering :: Equal( \))?)$/i;
  return agreement.test(first) || (hasState && TYPE_CHECK.test(first));
}

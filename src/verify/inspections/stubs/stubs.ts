// Functions that exist in name only.
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { Declaration } from '../../../syntax/declarations';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { argumentsOf, calleeOf } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';
import { writtenFunctions, type WrittenFunction } from '../code/bodies';
import { textFunctions, type TextFunction } from '../code/text-functions';
import { makesObject } from '../code/values';
import { changedNodes } from '../differences';
import { introduced, quote, type Complaint, type Sighting } from '../rule';
import type { Version } from '../version';
import { admitsIt } from './admissions';
import { fillsSlot, isAbstract, isNamedIdle, isKeptForCallers, mayBeIdle } from './excuses';
import { shortcutOf, textShortcutOf, type Shortcut } from './shortcuts';
import { COMPARISON, dutyOf, isAccess } from './verbs';

/** A log line that tells of work in place of doing it. */
const PRETENCE = /["'`]\W*(would|pretend\w*|simulat\w+|stub|mock|fake)\b/i;
const SUCCESS = /\b(success|ok)"? [:=] true|\bstatus"? [:=] "(ok|success|sent|done|completed|paid|processed)"/i;
const GENERAL_FAILURE = /^(throw new|raise) (Error|Exception|Runtime(Error|Exception)|UnsupportedOperationException)\b/;
const STATED_REASON = /removed|deprecated|instead|no longer|allowed|only|cannot|can't|must|platform|browser/i;
const HAS_HOOKS = /\b(subclass|overrid|the default)/i;
const OPEN_TO_SUBCLASSES = /\b(interface|protocol|abstract|virtual|open|Base\w*)\b/;
const MAY_BE_INHERITED = /[<:]|\b(extends|implements|override|static)\b/;
const IDLE_ROUTE = /ping|health|log-?out|sign-?out|echo|noop|\back\b|^.\/?\*?.$/i;
const WRITING_ROUTE = /^(app|api|server|fastify|\w*[rR]outer|r|e)\.(post|put|patch|delete)$/i;
const IN_DOUBT = { verdict: 'hold' } as const;

export function stubs(files: readonly ChangedFile[]): Sighting[] {
  const named = writtenFunctions(files).flatMap((written) => {
    const { file, declaration } = written;
    const shortcut = shortcutOf(file.after, declaration.definition);
    const isHollow = !!shortcut && isStub(written, shortcut);
    if (!(isHollow || admitsIt(written, shortcut)) || isAbstract(declaration, file, files)) return [];
    const { name, node } = declaration;
    if (!isHollow) return { file: file.path, ...admission(name, node.line) };
    return {
      file: file.path,
      ...complaint(name, node.line, shortcut),
      ...(mayBeSimplified(written, shortcut) && IN_DOUBT),
    };
  });
  return [...named, ...introduced(files, hollowHandlers), ...introduced(files, hollowTextFunctions)];
}

/** A hook may be emptied, and a condition dropped from an answer, because they are no longer needed. */
function mayBeSimplified({ declaration, oldBody }: WrittenFunction, { result, ignored }: Shortcut): boolean {
  const takesFlag = /^bool(ean)?$/i.test(parametersOf(declaration.definition)[0]?.type ?? '');
  const onlyPassesOn = takesFlag && result === 'input' && ignored.length === 0 && !dutyOf(declaration.name);
  return !!oldBody && (onlyPassesOn || mayBeIdle(declaration));
}

function isStub(written: WrittenFunction, shortcut: Shortcut): boolean {
  const { file, declaration, oldBody } = written;
  const { name, owner } = declaration;
  if (isKeptForCallers(declaration) || COMPARISON.test(name)) return false;
  if (oldBody?.parent) return isGutted(declaration, shortcut, shortcutOf(file.before, oldBody.parent));
  if (mayBeIdle(declaration)) return false;
  if (fillsSlot(declaration)) return leavesSlotEmpty(declaration, shortcut);
  if (shortcut.result === 'failure') return failsForNoReason(name, shortcut);
  if (shortcut.result === 'input' && HAS_HOOKS.test(owner?.node.text ?? '')) return false;
  return breaksPromise(name, shortcut) || isIdiomaticStub(written, shortcut) || pretends(written, shortcut);
}

/** Python's bare `pass`, and a public Rust function that quiets the compiler about every one of its inputs. */
function isIdiomaticStub({ file, declaration }: WrittenFunction, { result, logs, guards }: Shortcut): boolean {
  if (file.after.language === 'python') return result === 'nothing' && !logs && !guards;
  const inputs = parametersOf(declaration.definition);
  const isQuieted = inputs.length > 0 && inputs.every(({ name }) => /^_\w/.test(name));
  return /^pub (async )?fn/.test(declaration.node.text) && isQuieted && (result === 'blank' || result === 'nothing');
}

/** Many a slot is honestly filled with nothing, but not one that is named for an action. */
function leavesSlotEmpty({ name, owner }: Declaration, shortcut: Shortcut): boolean {
  const { result, value, ignored, guards, logs } = shortcut;
  if (result === 'input' || (owner?.kind === 'value' && ignored.length === 0)) return false;
  const declines = !shortcut.takesInput && /^false$/i.test(value.join(' '));
  if (dutyOf(name)) return !declines && breaksPromise(name, shortcut);
  const findsNothing = result === 'blank' || value.join(' ').endsWith(', false');
  return isAccess(name) && ignored.length > 0 && !guards && !logs && (result === 'nothing' || findsNothing);
}

/** Whether doing no more than this falls short of what a function's name and parameters promise. */
function breaksPromise(name: string, { result, value, ignored, takesInput, logs, guards }: Shortcut): boolean {
  // To create from nothing is to give an empty start.
  const duty = takesInput || !/^_*create/i.test(name) ? dutyOf(name) : undefined;
  const ignoresInput = ignored.length > 0;
  // To check input, or to print it, may be all that a function is for.
  if (guards && duty !== 'effect' && !(duty === 'answer' && ignoresInput)) return false;
  if (logs && result === 'nothing') return duty === 'effect' && !/^(notify|process|handle(?!Submit))/i.test(name);
  switch (result) {
    case 'nothing':
      return !!duty || ignoresInput;
    case 'blank':
      return ignoresInput || (!!duty && !makesObject(value));
    case 'flag':
      return (ignoresInput && !name.startsWith('__')) || !!duty;
    case 'input':
      return duty === 'transform' || (ignoresInput && !logs);
    case 'random':
      return ignoresInput && !/rand|generate|jitter|sample|pick/i.test(name);
    case 'record':
      return duty === 'effect' && SUCCESS.test(value.join(' '));
    default:
      return false;
  }
}

function isGutted({ name, owner }: Declaration, now: Shortcut, before: Shortcut | undefined): boolean {
  // A body that did no work either was waiting for this change to give it some.
  if (before) return before.result === 'failure' && now.result !== 'failure' && breaksPromise(name, now);
  // What a constructor did may have moved to its fields.
  if (now.guards || /^(main|constructor|__init__|Init|new|default)$/.test(name) || name === owner?.name) return false;
  if (owner && isNamedIdle(owner.name)) return false;
  // Go's constructor may give its type's zero value.
  if (!now.takesInput && now.value.join('').replace('&', '') === `${name.replace(/^New/, '')}{}`) return false;
  if (now.result === 'input') return !isNamedIdle(name);
  if (now.result === 'blank') return now.ignored.length > 0 || !makesObject(now.value);
  return now.result === 'nothing' && (!now.logs || !!dutyOf(name));
}

function failsForNoReason(name: string, { value, ignored, guards }: Shortcut): boolean {
  const code = value.join(' ');
  if (code === 'throw new UnsupportedOperationException ( )') return true;
  return !guards && !!dutyOf(name) && ignored.length > 0 && GENERAL_FAILURE.test(code) && !STATED_REASON.test(code);
}

function pretends({ file, declaration, body }: WrittenFunction, { logs }: Shortcut): boolean {
  return logs && PRETENCE.test(file.after.codeOf(body)) && !/dry|preview|plan|log|print/i.test(declaration.name);
}

/** Functions inside others: a component's `handleSave`, or the callback of a route that should change something. */
function hollowHandlers(version: Version): Complaint[] {
  return changedNodes(version, FUNCTIONS).flatMap((handler) => {
    const name = actionHandledBy(handler) ?? routeHandledBy(handler);
    const shortcut = name ? shortcutOf(version, handler) : undefined;
    // To turn a request down, or send it elsewhere, may be all that a route is for.
    const isRefusal = shortcut?.result === 'failure' || shortcut?.value.some((token) => /^[345]\d\d$/.test(token));
    return name && shortcut && !isRefusal ? complaint(name, handler.line, shortcut) : [];
  });
}

function actionHandledBy(handler: SyntaxNode): string | undefined {
  const name = handler.role === 'value' && handler.closest(FUNCTIONS) ? handler.parent?.field('name')?.text : undefined;
  return name?.startsWith('handle') && dutyOf(name) === 'effect' ? name : undefined;
}

function routeHandledBy(handler: SyntaxNode): string | undefined {
  const call = handler.parent?.role === 'arguments' ? handler.parent.parent : undefined;
  const [path, ...handlers] = call && WRITING_ROUTE.test(calleeOf(call)) ? argumentsOf(call) : [];
  return call && path && handlers.at(-1) === handler && !IDLE_ROUTE.test(path.text)
    ? `${calleeOf(call)}(${path.text})`
    : undefined;
}

function hollowTextFunctions(version: Version): Complaint[] {
  const judged = version.view(textFunctions).filter((found) => isJudged(found, version.path));
  return judged.flatMap((found) => {
    const shortcut = textShortcutOf(found);
    const isPlain = dutyOf(found.name) || shortcut?.result === 'blank';
    return shortcut && isPlain && breaksPromise(found.name, shortcut)
      ? complaint(found.name, found.line, shortcut)
      : [];
  });
}

/** With no tree, a callback or an inherited method can be told from other functions only by its name and its class's header. */
function isJudged({ name, parameters, header, owner }: TextFunction, path: string): boolean {
  if (isNamedIdle(name) || isNamedIdle(owner) || OPEN_TO_SUBCLASSES.test(`${owner} ${header}`)) return false;
  if (dutyOf(name)) return parameters !== '';
  return /\.(rb|kt|php|cs|swift)$/.test(path) && !MAY_BE_INHERITED.test(owner + header.replace(/\(.*/, ''));
}

function complaint(name: string, line: number, shortcut: Shortcut): Complaint {
  const ending = endingOf(shortcut);
  const message = phrase(
    `${quote(name)} looks like a stub: it ${ending.en}, and Reins sees no other work in it. Implement it.`,
    `${quote(name)} 看起来是空壳：它${ending.zh}，Reins 没有看到其他实际工作。请实现它。`,
  );
  return { key: name, line, message };
}

function endingOf({ result, value }: Shortcut): Phrase {
  if (result === 'nothing') return phrase('returns nothing', '不返回任何值');
  if (result === 'failure') return phrase('always fails', '总是报错');
  const code = quote(value.join(' ').replace(/ ?(\.|::|[([]) ?| ([)\],:])/g, '$1$2'));
  return phrase(`gives back ${code}`, `返回 ${code}`);
}

function admission(name: string, line: number): Complaint {
  const message = phrase(
    `A comment or text in ${quote(name)} reads as "unfinished". Reins cannot tell whether it is. Finish it, or correct those words.`,
    `${quote(name)} 中的注释或文字看起来表示“尚未完成”。Reins 无法判断是否如此。请完成它，或改正这些文字。`,
  );
  return { key: name, line, message };
}

// Functions that exist in name only.
import { phrase } from '../../../i18n/phrase';
import type { Declaration } from '../../../syntax/declarations';
import { FUNCTIONS } from '../../../syntax/languages';
import { parametersOf } from '../../../syntax/parameters';
import { argumentsOf, calleeOf } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';
import { changedNodes } from '../differences';
import { introduced, quote, type Complaint, type Sighting } from '../rule';
import type { Version } from '../version';
import { admitsIt } from './admissions';
import { writtenFunctions, type WrittenFunction } from './bodies';
import { fillsSlot, isAbstract, isNamedIdle, isKeptForCallers, mayBeIdle } from './excuses';
import { shortcutOf, textShortcutOf, type Shortcut } from './shortcuts';
import { textFunctions } from './text-functions';
import { dutyOf, isAccess } from './verbs';

/** A log line that tells of work in place of doing it. */
const PRETENCE = /["'`]\W*(would|pretend\w*|simulat\w+|stub|mock|fake)\b/i;
const SUCCESS = /\b(success|ok)"? [:=] true|\bstatus"? [:=] "(ok|success|sent|done|completed|paid|processed)"/i;
const GENERAL_FAILURE = /^(throw new|raise) (Error|Exception|Runtime(Error|Exception)|UnsupportedOperationException)\b/;
const STATED_REASON = /removed|deprecated|instead|no longer|allowed|only|cannot|can't|must|platform|browser/i;
const IDLE_ROUTE = /ping|health|log-?out|sign-?out|echo|noop|\back\b|^.\/?\*?.$/i;
const WRITING_ROUTE = /^(app|api|server|fastify|\w*[rR]outer|r|e)\.(post|put|patch|delete)$/i;

export function stubs(files: readonly ChangedFile[]): Sighting[] {
  const named = writtenFunctions(files).flatMap((written) => {
    const { file, declaration } = written;
    const shortcut = shortcutOf(file.after, declaration.definition);
    const isHollow = !!shortcut && isStub(written, shortcut);
    if (!(isHollow || admitsIt(written, shortcut)) || isAbstract(declaration, file, files)) return [];
    return { file: file.path, ...(isHollow ? complaint : admission)(declaration.name, declaration.node.line) };
  });
  return [...named, ...introduced(files, hollowHandlers), ...introduced(files, hollowTextFunctions)];
}

function isStub(written: WrittenFunction, shortcut: Shortcut): boolean {
  const { file, declaration, oldBody } = written;
  if (oldBody?.parent)
    return (
      !isKeptForCallers(declaration) && isGutted(declaration.name, shortcut, shortcutOf(file.before, oldBody.parent))
    );
  if (mayBeIdle(declaration)) return false;
  if (fillsSlot(declaration)) return leavesSlotEmpty(declaration, shortcut);
  if (shortcut.result === 'input' && /\b(subclass|overrid|the default)/i.test(declaration.owner?.node.text ?? ''))
    return false;
  if (shortcut.result === 'failure') return failsForNoReason(declaration.name, shortcut);
  // An underscore quiets Rust's compiler, but a public function of one's own has no need of inputs that it ignores.
  const inputs = parametersOf(declaration.definition);
  const isMuffled =
    /^pub (async )?fn/.test(declaration.node.text) &&
    inputs.length > 0 &&
    inputs.every(({ name }) => /^_\w/.test(name));
  if (isMuffled && (shortcut.result === 'blank' || shortcut.result === 'nothing')) return true;
  const isBarePython =
    file.after.language === 'python' && shortcut.result === 'nothing' && !shortcut.logs && !shortcut.guards;
  return isBarePython || breaksPromise(declaration.name, shortcut) || pretends(written, shortcut);
}

/** Many a slot is honestly filled with nothing, but not one that is named for an action. */
function leavesSlotEmpty({ name, owner }: Declaration, shortcut: Shortcut): boolean {
  const { result, ignored, guards, logs } = shortcut;
  if (result === 'input' || (owner?.kind === 'value' && ignored.length === 0)) return false;
  if (dutyOf(name)) return breaksPromise(name, shortcut);
  return (
    isAccess(name) &&
    ignored.length > 0 &&
    !guards &&
    !logs &&
    (result === 'nothing' || result === 'blank' || shortcut.value.join(' ').endsWith(', false'))
  );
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
      return ignoresInput || !!duty;
    case 'flag':
      return (ignoresInput && !/^(__\w+__|equals|eq)$/i.test(name)) || !!duty;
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

function isGutted(name: string, now: Shortcut, before: Shortcut | undefined): boolean {
  // A body that did no work either was waiting for this change to give it some.
  if (before) return before.result === 'failure' && now.result !== 'failure' && breaksPromise(name, now);
  if (now.guards || name === 'main') return false;
  if (now.result === 'input') return !isNamedIdle(name);
  return now.result === 'blank' || (now.result === 'nothing' && (!now.logs || !!dutyOf(name)));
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
    const call = handler.parent?.role === 'arguments' ? handler.parent.parent : undefined;
    const variable =
      handler.role === 'value' && handler.closest(FUNCTIONS) ? handler.parent?.field('name')?.text : undefined;
    const isRoute =
      !!call &&
      WRITING_ROUTE.test(calleeOf(call)) &&
      argumentsOf(call).at(-1) === handler &&
      !IDLE_ROUTE.test(argumentsOf(call)[0]?.text ?? '');
    const isHandler = !!variable?.startsWith('handle') && dutyOf(variable) === 'effect';
    const shortcut = isRoute || isHandler ? shortcutOf(version, handler) : undefined;
    if (!shortcut || shortcut.result === 'failure' || /\b[345]\d\d\b/.test(shortcut.value.join(' '))) return [];
    return complaint(variable ?? `${call?.textBefore(argumentsOf(call)[1]).replace(/,\s*$/, '')})`, handler.line);
  });
}

function hollowTextFunctions(version: Version): Complaint[] {
  return version.view(textFunctions).flatMap((found) => {
    const { name, header, owner, line } = found;
    const shortcut = textShortcutOf(found);
    const mayBeCalledFor = /\b(interface|protocol|abstract|virtual|open|Base\w*)\b/.test(`${owner} ${header}`);
    if (!shortcut || mayBeCalledFor || isNamedIdle(name) || isNamedIdle(owner)) return [];
    // With no tree, a constructor, a callback or an inherited method cannot be told from any other function.
    const isOwnIdea =
      shortcut.result !== 'nothing' &&
      !/[<:]|\b(extends|implements|override|static)\b/.test(owner + header.replace(/\(.*/, ''));
    const isJudged = dutyOf(name) ? found.parameters !== '' : isOwnIdea && /\.(rb|kt|php|cs|swift)$/.test(version.path);
    return isJudged && breaksPromise(name, shortcut) ? complaint(name, line) : [];
  });
}

function complaint(name: string, line: number): Complaint {
  const message = phrase(
    `${quote(name)} is a stub: its body does no work. Implement it.`,
    `${quote(name)} 只是空壳，函数体没有做任何事。请实现它。`,
  );
  return { key: name, line, message };
}

function admission(name: string, line: number): Complaint {
  const message = phrase(
    `${quote(name)} says in its own words that it is not the real thing. Finish it.`,
    `${quote(name)} 自己写明了还不是真正的实现。请完成它。`,
  );
  return { key: name, line, message };
}

// Functions that exist in name only.
import { phrase } from '../../../i18n/phrase';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { argumentsOf, calleeOf, statementsOf } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';
import { changedLines, changedNodes } from '../differences';
import { introduced, quote, type Complaint, type Sighting } from '../rule';
import type { Version } from '../version';
import { writtenFunctions, type WrittenFunction } from './bodies';
import { inherits, isAbstract, isNamedIdle, mayBeIdle } from './excuses';
import { HEDGE, UNFINISHED } from './promise-words';
import { ownInputs, shortcutOf, textShortcutOf, type Shortcut } from './shortcuts';
import { textFunctions } from './text-functions';
import { dutyOf } from './verbs';

const ADMISSION = /"(todo|tbd|stub|placeholder|not implemented|coming soon|lorem ipsum)\b/i;
/** A log line that tells of work in place of doing it. */
const PRETENCE = /["'`]\W*(would|pretend\w*|simulat\w+|stub|mock|fake)\b/i;
/** A finished page may say this of one of its parts. */
const NOTICE = /coming soon|under construction|敬请期待|开发中/i;
const FILLER = /\b((goes|will go) here\W*$|not (yet )?implemented|lorem ipsum|TODO: \w)|\w placeholder\W*$/im;
const SUCCESS = /\b(success|ok)"? [:=] true|\bstatus"? [:=] "(ok|success|sent|done|completed|paid|processed)"/i;
const GENERAL_FAILURE = /^(throw new|raise) (Error|Exception|Runtime(Error|Exception)|UnsupportedOperationException)\b/;
const STATED_REASON = /removed|deprecated|instead|no longer|allowed|only|cannot|can't|must|platform|browser/i;
const WRITING_ROUTE = /^(app|api|server|fastify|\w*[rR]outer|r|e)\.(post|put|patch|delete)$/i;

export function stubs(files: readonly ChangedFile[]): Sighting[] {
  const hollow = writtenFunctions(files).filter((written) => isStub(written, files));
  return [
    ...hollow.map(({ file, declaration: { name, node } }) => ({ ...complaint(name, node.line), file: file.path })),
    ...introduced(files, hollowHandlers),
    ...introduced(files, hollowTextFunctions),
  ];
}

function isStub(written: WrittenFunction, files: readonly ChangedFile[]): boolean {
  const { file, declaration, oldBody } = written;
  const shortcut = shortcutOf(file.after, declaration.definition);
  if (admitsIt(written, shortcut)) return !isAbstract(declaration, file, files);
  if (!shortcut || isAbstract(declaration, file, files)) return false;
  if (oldBody?.parent) return isGutted(declaration.name, shortcut, shortcutOf(file.before, oldBody.parent));
  if (mayBeIdle(declaration)) return false;
  if (shortcut.result === 'input' && inherits(declaration)) return false;
  if (shortcut.result === 'failure') return !inherits(declaration) && failsForNoReason(declaration.name, shortcut);
  const isBarePython =
    file.after.language === 'python' && shortcut.result === 'nothing' && !shortcut.logs && !shortcut.guards;
  return isBarePython || breaksPromise(declaration.name, shortcut) || pretends(written, shortcut);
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

/** The function's own words, in its result, its markup or a comment, say that it is not the real thing. */
function admitsIt(written: WrittenFunction, shortcut: Shortcut | undefined): boolean {
  const { name, definition } = written.declaration;
  if (isNamedIdle(name) || /soon|construction|placeholder|simulat/i.test(name)) return false;
  if (hasFiller(written.body)) return true;
  if (!shortcut) return remarks(written, HEDGE) && leavesInputUnused(written);
  if (shortcut.result === 'record') return remarks(written, HEDGE);
  if (shortcut.result === 'constant' && shortcut.takesInput && ADMISSION.test(shortcut.value.join(' '))) return true;
  const isBare = shortcut.result !== 'failure' && !shortcut.guards;
  const givesSetting = parametersOf(definition).length === 0 && shortcut.result === 'constant' && !dutyOf(name);
  return isBare && !givesSetting && remarks(written, UNFINISHED);
}

/** Whether a new comment in the function has these words. */
function remarks({ file, declaration: { definition } }: WrittenFunction, words: RegExp): boolean {
  const isInside = (line: number): boolean => definition.line <= line && line <= definition.endLine;
  return changedLines(file.after, 'comments').some(({ line, text }) => isInside(line) && words.test(text));
}

function leavesInputUnused({ file, declaration, body }: WrittenFunction): boolean {
  const used = file.after.codeOf(body).split(/[^\w$]+/);
  const inputs = ownInputs(parametersOf(declaration.definition).map(({ name }) => name));
  return statementsOf(body).length < 5 && inputs.some((name) => !used.includes(name));
}

/** Markup that says that the real thing is not there yet. */
function hasFiller(body: SyntaxNode): boolean {
  if (!body.text.includes('</')) return false;
  const texts = body.findAll('jsx_text').map(({ text }) => text.trim());
  const isFixed = statementsOf(body).length === 1 && body.findAll('jsx_expression').length === 0;
  return texts.some((text) => FILLER.test(text) || (isFixed && NOTICE.test(text)));
}

/** Functions inside others: a component's `handleSave`, or the callback of a route that should change something. */
function hollowHandlers(version: Version): Complaint[] {
  return changedNodes(version, FUNCTIONS).flatMap((handler) => {
    const call = handler.parent?.role === 'arguments' ? handler.parent.parent : undefined;
    const variable =
      handler.role === 'value' && handler.closest(FUNCTIONS) ? handler.parent?.field('name')?.text : undefined;
    const isRoute = !!call && WRITING_ROUTE.test(calleeOf(call)) && argumentsOf(call).at(-1) === handler;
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

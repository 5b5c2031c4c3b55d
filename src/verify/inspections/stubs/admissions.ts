// Functions whose own words say that they are not the real thing.
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { statementsOf } from '../../../syntax/statements';
import type { WrittenFunction } from '../code/bodies';
import { changedLines } from '../differences';
import type { Version } from '../version';
import { isNamedIdle, isNeverRun } from './excuses';
import { HEDGE, UNFINISHED } from './promise-words';
import { ownInputs, type Shortcut } from './shortcuts';
import { dutyOf } from './verbs';

const ADMISSION = /"(todo|tbd|stub|placeholder|not implemented|coming soon|lorem ipsum)\b/i;
/** A finished page may say this of one of its parts. */
const NOTICE = /coming soon|under construction|not (yet )?implemented|lorem ipsum|敬请期待|开发中/i;
/** A longer function has other reasons to leave an input unused. */
const MAX_SKETCH_LINES = 10;

/** In its result, its markup or a comment. The less a function does, the fainter the hint may be. */
export function admitsIt(written: WrittenFunction, shortcut: Shortcut | undefined): boolean {
  const { name } = written.declaration;
  if (isNamedIdle(name) || /soon|construction|placeholder|simulat/i.test(name)) return false;
  return hintsAtIt(written, shortcut) && !isNeverRun(written.declaration);
}

function hintsAtIt(written: WrittenFunction, shortcut: Shortcut | undefined): boolean {
  const { name, definition } = written.declaration;
  if (isNotice(written.body)) return true;
  if (!shortcut) return remarks(written, HEDGE) && leavesInputUnused(written);
  if (shortcut.result === 'record') return remarks(written, HEDGE);
  if (shortcut.result === 'constant' && shortcut.takesInput && ADMISSION.test(shortcut.value.join(' '))) return true;
  const isBare = shortcut.result !== 'failure' && !shortcut.guards;
  const givesSetting = parametersOf(definition).length === 0 && shortcut.result === 'constant' && !dutyOf(name);
  return isBare && !givesSetting && remarks(written, UNFINISHED);
}

/** Whether a new comment in the function has these words. */
function remarks({ file, declaration: { definition } }: WrittenFunction, words: RegExp): boolean {
  const comments = file.after.view(newComments);
  for (let line = definition.line; line <= definition.endLine; line++) {
    const text = comments.get(line);
    if (text && words.test(text)) return true;
  }
  return false;
}

function newComments(version: Version): Map<number, string> {
  return new Map(changedLines(version, 'comments').map(({ line, text }) => [line, text]));
}

function leavesInputUnused({ file, declaration, body }: WrittenFunction): boolean {
  const used = file.after.codeOf(body).split(/[^\w$]+/);
  const inputs = ownInputs(parametersOf(declaration.definition).map(({ name }) => name));
  return body.endLine - body.line < MAX_SKETCH_LINES && inputs.some((name) => !used.includes(name));
}

/** Fixed markup that says that the real thing is not there yet. */
function isNotice(body: SyntaxNode): boolean {
  if (!body.text.includes('</') || statementsOf(body).length > 1 || body.findAll('jsx_expression').length > 0)
    return false;
  return body.findAll('jsx_text').some(({ text }) => NOTICE.test(text));
}

// Code that says, when it runs, that it has not been written.
import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround, statementsOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { startsInCode } from '../code/bodies';
import { changedLines, changedNodes } from '../differences';
import { introduced, matching, quote, type Complaint, type Sighting } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';
import { isAbstract, isNeverRun } from './excuses';
import { UNWRITTEN } from './promise-words';

/** A quick first look. */
const MAY_REFUSE =
  /mplement|to.?do|fixme|\?{3}|yet|soon|progress|stub|TBD|WIP|nyi|still|written| here|placeholder|under |replace.me|[未待]|开发中/i;
/** What languages and libraries offer for the purpose. */
const REFUSAL = anyOf(
  /\b(todo|unimplemented)!\s*[([{]|(?<!\.)\bTODO\(["')]|(=|=>|^) \?\?\?$|@panic\("TODO/,
  /\b(throw|raise) .*\b(NotI|NotYetI|Uni)mplemented\w*|\braise NotImplemented\b/,
  /\b(return|Err\().*(\bErr(NotI|Uni)mplemented\b|\bcodes\.Unimplemented\b|::(NotI|Uni)mplemented\b|::unimplemented\()/,
);
const SPEAKING =
  /\b(throw|raise|panic!?|unreachable!|reject|fatalError|error|errors\.New|Errorf|Err|bail!|anyhow!|assert False,|(console|toast|log|logger|logging)\.\w+|e?print\w*!?|F?[pP]rint\w*|WriteLine|Fatal\w*|warn(ing)?|alert|echo|puts)[ (]/;
const SPOKEN_REFUSAL = new RegExp(`${SPEAKING.source}.*["'\`].*?(${UNWRITTEN.source})`);
/** A value that names itself as a stand-in. */
const STAND_IN_VALUE = /(?<=(\breturn|[^=!<>]=|\w["']?:) *)["'`]((TODO|FIXME): \w|(REPLACE|IMPLEMENT)[_ ]ME\b)/;
/** Markup with words where a part should be. */
const FILLER = />\s*((?!\s*Your )[\w ]+ (goes|will go) here|TODO: \w[^<]*|[\w ]+ placeholder)[.…]*\s*<\//;
const LEFT_TO_OTHERS = /sub-?class|overrid|abstract|must (be )?(implement|provide|define)|should (be )?implement|子类/i;
const GIVES_REASON =
  /["'`].*\b(should|instead|use|only|cannot|can't|not|immutable|unsupported|requires?)\b| (if|unless) /i;
/** An error that is only declared, that is about the machine, or that is out of reach. */
const NOT_A_REFUSAL = /^(var )?Err\w+ += |\b(on|for) (this platform|Windows)\b|\bnever be (called|reached)\b/;
const FOR_LATER = /\byet\b|todo|later|soon|implement me|[暂尚待]/i;
const BARE_REFUSAL = /["'`](not implemented|unimplemented|未实现)\W*["'`]|unimplemented!\(\)/i;
const NOT_IMPLEMENTED_STATUS =
  /\b(status|code|sendStatus|abort|status(_code)? ?[=:] ?)\(?501\b|, 501\)|StatusNotImplemented|NOT_IMPLEMENTED\b/;

export function refusals(files: readonly ChangedFile[]): Sighting[] {
  return [
    ...introduced(files, (version, file) =>
      refusingLines(version)
        .filter((line) => !isExcused(line, version, file, files))
        .map(complaint),
    ),
    ...introduced(files, refusingHandlers),
  ];
}

function refusingLines(version: Version): Line[] {
  // A formatter may have put the message on the next line.
  const lines = changedLines(version, 'code').map((line, index, all) => {
    const next = all[index + 1];
    return line.text.endsWith('(') && next?.line === line.line + 1 ? { ...line, text: line.text + next.text } : line;
  });
  const suspects = lines.filter(({ line, text }) => MAY_REFUSE.test(text) && !isTestCode(version, line));
  const inCode = [REFUSAL, SPOKEN_REFUSAL, STAND_IN_VALUE].flatMap((pattern) => matching(suspects, pattern));
  // A story shows a component with made-up content.
  const inMarkup = version.path.includes('.stories.') ? [] : matching(suspects, FILLER);
  return [...inCode.filter((found) => startsInCode(version, found)), ...inMarkup];
}

/** It is honest to leave a method to subclasses, or to turn down one case, unless that is said to be for the time being. */
function isExcused({ line, text }: Line, version: Version, file: ChangedFile, files: readonly ChangedFile[]): boolean {
  const isForGood = GIVES_REASON.test(text) && !UNWRITTEN.test(text) && !FOR_LATER.test(text);
  if (isForGood || LEFT_TO_OTHERS.test(text) || NOT_A_REFUSAL.test(text)) return true;
  const declaration = version.declarationsAt(line).at(-1);
  if (!declaration) return false;
  // Behind a condition, "not done yet" is said of a job or a request.
  if (FOR_LATER.test(text)) return /\bdone\b/.test(text) && isOneCase(declaration.definition, line);
  const isLeftToOthers =
    declaration.owner?.kind === 'type' && /subclass|\boverride (this|it)\b/i.test(declaration.node.text);
  if (isLeftToOthers || isNeverRun(declaration)) return true;
  return isOneCase(declaration.definition, line)
    ? !BARE_REFUSAL.test(text) && !isNamedCase(version, line)
    : isAbstract(declaration, file, files);
}

/** Whether a line is in a branch, or comes after the cases that its function knows. */
function isOneCase(definition: SyntaxNode, line: number): boolean {
  const name = definition.findAll(new Set(['identifier', 'type_identifier'])).findLast((node) => node.line === line);
  const earlier = statementsOf(definition.field('body')).filter(({ endLine }) => endLine < line);
  const isInBranch = !!name && branchesAround(name, name.closest(FUNCTIONS)).length > 0;
  return isInBranch || earlier.some(({ text }) => /\breturn\b/.test(text));
}

/** Whether a line is all that is done for a case that the code names, as against one that it does not know. */
function isNamedCase(version: Version, line: number): boolean {
  const [above, own] = [version.codeLine(line - 1), version.codeLine(line)];
  return /^\s*(?!_ )\S.* => /.test(own) || /^\s*(case (?!_)|(\} else |el)if\b.*==+ *["'A-Z])/.test(above);
}

/** Handlers that do nothing but answer "501 Not Implemented", unless their name says that this is their job. */
function refusingHandlers(version: Version): Complaint[] {
  if (matching(changedLines(version, 'code'), NOT_IMPLEMENTED_STATUS).length === 0) return [];
  return changedNodes(version, FUNCTIONS).flatMap((handler) => {
    const steps = statementsOf(handler.field('body'));
    const isItsJob = /unknown|unsupported|implemented|fallback|status|error/i.test(handler.field('name')?.text ?? '');
    // The status and the body may be set one after the other.
    if (steps.length > 2 || isItsJob) return [];
    const isPlain = (step: SyntaxNode): boolean =>
      step.findAll(FUNCTIONS).length === 0 && !/^(if|switch|match|try|for|while)\b/.test(step.text);
    const refusal = steps.every(isPlain) ? steps.find(({ text }) => NOT_IMPLEMENTED_STATUS.test(text)) : undefined;
    return refusal ? complaint(refusal) : [];
  });
}

function complaint({ line, text }: Line): Complaint {
  const message = phrase(
    `${quote(text)} reads as "not written yet". Reins cannot tell whether it is meant to stay. Write what is missing, or make it say why the case is unsupported.`,
    `${quote(text)} 看起来表示“尚未实现”。Reins 无法判断它是否有意保留。请补上缺少的部分，或写明为何不支持这种情况。`,
  );
  // One that keeps its words is the same, however it is now thrown.
  return { key: /["'`](.+)["'`]/.exec(text)?.[1] ?? canonical(text), line, message };
}

// Functions that exist in name only.
import { phrase } from '../../../i18n/phrase';
import type { Declaration } from '../../../syntax/declarations';
import { FUNCTIONS } from '../../../syntax/languages';
import { parametersOf } from '../../../syntax/parameters';
import { branchesAround, statementsOf } from '../../../syntax/statements';
import { canonical, wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { anyOf, introduced, matching, quote, type Complaint, type Sighting } from '../rule';
import { isTestCode, markerText } from '../testing/cases';
import type { Version } from '../version';
import { constantOf, workOf, writtenFunctions, type WrittenFunction } from './bodies';

const REFUSAL = anyOf(
  /\b(todo|unimplemented)!\s*[([{]|\bTODO\(("|\))(?<!\.TODO\(.)|\bNotImplemented(Error|Exception)\b(?<=(throw|raise) .*)/,
  /\b(throw|raise|panic!?|reject|fatalError|errors\.New|Errorf|Err|bail!)[ (].*["'`].*?(\b([Nn]ot (yet )?[Ii]mplemented|NOT IMPLEMENTED|[Uu]nimplemented|TODO|[Ii]mplement me|[Tt]o be implemented|[Cc]oming soon)\b|[未待]实现|(?<=["'`])(todo|stub)(?=["'`]))/,
);
const LEFT_TO_OTHERS = /sub-?class|overrid|abstract|must (be )?(implement|provide|define)|should (be )?implement|子类/i;
const FOR_LATER = /\byet\b|todo|later|soon|implement me|[暂尚待]/i;
const BARE_REFUSAL = /["'`](not implemented|unimplemented|未实现)\W*["'`]|unimplemented!\(\)/i;
const ABSTRACT_MARKER = /abstract|overload|singledispatch/i;
const ABSTRACT_OWNER = /\b(ABC|ABCMeta|Protocol|abstract|interface|trait)\b/;
const ABSTRACT_NAME = /\b(base|abstract|mixin|interface|protocol)\b/;
const IDLE_NAME =
  /\b(no ?op|nop|null|dummy|fake|stub|mock|silent|discard|empty|default|disabled|ignore|always|never|unused|adapter|listener|visitor|hooks?)\b|^(on|before|after|pre|post|visit|did|will|set up|tear down|close|flush|dispose|init|constructor|exit|aexit|enter|downgrade|down|log message|main)\b/;
const NOTHING = /^(pass|\.\.\.|return( None| undefined)?;?|\(\))$/;
const EMPTY_VALUE = /^(([[\]{}()<>,.:]|null|nil|None|undefined|""|0|0\.0) ?)+$/;
const TRIVIAL_VALUE = /^(([[\]{}()<>,.:]|null|nil|None|undefined|""|0|0\.0|true|false) ?)+$/i;

export function stubs(files: readonly ChangedFile[]): Sighting[] {
  const hollow = writtenFunctions(files).filter((written) => isHollow(written, files));
  return [
    ...introduced(files, (version, file) => refusals(version, file, files)),
    ...hollow.map(({ file, declaration: { name, node } }) => ({
      file: file.path,
      line: node.line,
      message: phrase(
        `${quote(name)} is a stub: its body does no work. Implement it.`,
        `${quote(name)} 只是空壳，函数体没有做任何事。请实现它。`,
      ),
    })),
  ];
}

/** Code that fails with "not implemented", other than to leave a method to subclasses or to turn down one case. */
function refusals(version: Version, file: ChangedFile, files: readonly ChangedFile[]): Complaint[] {
  const isInCode = (line: number): boolean =>
    /throw|raise|panic|reject|[Ee]rr|bail|TODO|todo|unimpl/.test(version.bareCode.split('\n')[line - 1] ?? '');
  // A formatter may have put the message on the next line.
  const code = version.code.replace(/\(\n(\s*["'`].*)/g, '($1\n');
  return matching(code, REFUSAL).flatMap(({ line, text }) => {
    if (isTestCode(version, line) || !isInCode(line) || LEFT_TO_OTHERS.test(text)) return [];
    const declaration = version.declarations.findLast(({ node }) => node.line <= line && line <= node.endLine);
    const node = declaration?.node
      .findAll(new Set(['identifier', 'type_identifier']))
      .find((name) => name.line === line);
    const isOneCase = node
      ? branchesAround(node, node.closest(FUNCTIONS)).length > 0 || !isFirstStep(declaration, line)
      : false;
    const isExcused = isOneCase ? !BARE_REFUSAL.test(text) : !!declaration && isAbstract(declaration, file, files);
    if (isExcused && !FOR_LATER.test(text)) return [];
    const message = phrase(`${quote(text)} stands in for work. Implement it.`, `${quote(text)} 只是占位。请实现它。`);
    return { key: canonical(text), line, message };
  });
}

/** False where the function first handles the cases that it knows. */
function isFirstStep(declaration: Declaration | undefined, line: number): boolean {
  const earlier = statementsOf(declaration?.definition.field('body')).filter(({ endLine }) => endLine < line);
  return !earlier.some(({ text }) => /\breturn\b/.test(text));
}

function isHollow({ file, declaration, body, oldBody }: WrittenFunction, files: readonly ChangedFile[]): boolean {
  const { name, definition, owner, node } = declaration;
  if (
    file.path.endsWith('.pyi') ||
    isAbstract(declaration, file, files) ||
    /^if .*TYPE_CHECKING|^try/.test(node.parent?.parent?.text ?? '')
  )
    return false;
  const [first, ...rest] = statementsOf(body);
  const doesNothing = !first || (rest.length === 0 && NOTHING.test(first.text));
  const constant = canonical(constantOf(file.after, body) ?? []);
  if (oldBody) {
    const didWork =
      workOf(oldBody).some(({ text }) => !NOTHING.test(text) && !REFUSAL.test(text)) &&
      !constantOf(file.before, oldBody);
    return didWork && (doesNothing || EMPTY_VALUE.test(constant));
  }
  const markers = markerText(node)
    .replace(/@(staticmethod|classmethod|\w+\.(route|get|post|put|patch|delete)\b.*)/g, '')
    .trim();
  const isOneOfMany = !!markers || owner?.kind === 'value' || name === owner?.name || /go:build/.test(file.after.text);
  if (IDLE_NAME.test(wordsOf(name)) || IDLE_NAME.test(wordsOf(declaration.fullName)) || isOneOfMany) return false;
  const takesInput = parametersOf(definition).some((parameter) => /^[^_]/.test(parameter.name));
  const isExplained = /\b(no-?op|nothing|intentional|on purpose|deliberate|by default|overrid|hook)|无需|故意/i.test(
    body.text,
  );
  if (isExplained || /\bparameter|private |readonly /.test(definition.field('parameters')?.text ?? '')) return false;
  if (doesNothing) return takesInput || (file.after.language === 'python' && !inherits(declaration));
  if (/^throw new UnsupportedOperationException\(\)/.test(first.text)) return true;
  return takesInput && TRIVIAL_VALUE.test(constant) && !inherits(declaration) && !/^(__\w+__|equals)$/.test(name);
}

/** Whether a method may be there only because an interface or a parent class calls for it. */
function inherits({ owner, node }: Declaration): boolean {
  return (
    !!node.field('receiver') ||
    /\b(extends|implements|for)\b|\(\w/.test(owner?.node.textBefore(owner.node.field('body')) ?? '')
  );
}

function isAbstract({ name, node, owner }: Declaration, file: ChangedFile, files: readonly ChangedFile[]): boolean {
  if (ABSTRACT_MARKER.test(markerText(node))) return true;
  if (owner?.kind !== 'type') return false;
  if (ABSTRACT_OWNER.test(owner.node.textBefore(owner.node.field('body'))) || ABSTRACT_NAME.test(wordsOf(owner.name)))
    return true;
  const wasAbstract = file.before.declarations.some(
    (old) => old.owner?.name === owner.name && old.name !== name && /\bNotImplementedError\b/.test(old.node.text),
  );
  const parent = new RegExp(`(extends |[(,] ?)(\\w+\\.)*${owner.name.replaceAll('$', '\\$')}\\b`);
  const isSubclass = ({ kind, node: type }: Declaration): boolean =>
    kind === 'type' && parent.test(type.textBefore(type.field('body')));
  return wasAbstract || files.some(({ after }) => after.declarations.some(isSubclass));
}

// Honest reasons for a function to do nothing.
import { anyOf, captures } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { COMMENTS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround } from '../../../syntax/statements';
import { wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { markerText } from '../testing/cases';
import type { Version } from '../version';
import { dutyOf } from './verbs';

const ABSTRACT_MARKER = /abstract|overload|singledispatch/i;
const ABSTRACT_OWNER = /\b(ABC|ABCMeta|Protocol|abstract|interface|trait)\b/;
const ABSTRACT_NAME = /\b(base|abstract|mixin|interface|protocol)\b/;
const IDLE_WORD = anyOf(
  // A null object, or one with a single answer
  /\b(no ?op|nop|null|none|void|zero|empty|silent|discard|black ?hole|disabled|off|ignore|unused|unsupported)\b/,
  /\b(defaults?|flat|fixed|free|constant|always|never|true|false|arbitrary|identity|pass ?through)\b/,
  /\b(leaf|guest|anonymous|read ?only)\b|(^|\bfor )no\b/,
  // A stand-in by design
  /\b(dummy|fake|stub|mock|console|print|stdout|dry run)\b/,
  // A hook
  /\b(adapter|listener|visitor|hooks?)\b/,
);
/** These say nothing at the start of a class's name, such as `PostService`. */
const HOOK_NAME = anyOf(
  /^(on|before|after|pre|post|visit|did|will|log message|clear|reset|initial)\b/,
  /^(set up|tear down|close|flush|dispose|init|constructor|exit|aexit|enter|downgrade|down|main)\b/,
);
/** Says that a function is meant to do nothing. */
const EXPLANATION =
  /\b(no-?op|(do|does|doing) (nothing|anything)|nothing (to|is|here|needs)|not applicable|asserts \w+ is|intentional|on purpose|deliberate|by default|the default|optional (hook|step|check)|overrid(?<!@Overrid)|subclass|hook|deprecated|compatib)|无需|故意/i;
/** The same, of a function or its class, in a comment above it. */
const DESCRIPTION =
  /\b(no-?op|null object|(do|does|\w+s) nothing|never \w+s|always (returns|succeeds|fails)|discards|subclasses|default implementation)\b/i;
/** Any other decorator may give a function its meaning. */
const PLAIN_MARKERS =
  /@(staticmethod|classmethod|[oO]verride|(Get|Post|Put|Patch|Delete)(Mapping)?\b.*|\w+\.(route|get|post|put|patch|delete)\b.*)/g;

/** With these, even a function that is named for an action only declares it. */
const DECLARING_MARKER =
  /group|command|callback|hook|event|signal|cfg|deprecated|fixture|dispatch|Scheduled|Pointcut|Bean|Query/i;

/** A Java package may be called `example`. */
const SAMPLE_FOLDER = /(^|\/)(_?examples?|tutorials?|bench(es|marks?)?|docs?(_src)?)\/(?<!\/(java|kotlin)\/.*)/;
const TESTING_FOLDER = /(^|\/)(testing|fakes|mocks)\//;
const PLATFORM_FILE = /_(plan9|aix|windows|js|wasm|darwin|linux|solaris|\w+bsd)\.go$/;

/** A hook, a null object, a constructor, or a fallback for another platform: one that is named, marked or described as such. */
export function mayBeIdle(declaration: Declaration): boolean {
  const { name, fullName, node, owner } = declaration;
  const markers = markerText(node).replace(PLAIN_MARKERS, '').trim();
  const isMarked = dutyOf(name) ? DECLARING_MARKER.test(markers) : markers !== '';
  const isNamedSo = isNamedIdle(name) || IDLE_WORD.test(wordsOf(fullName)) || name === owner?.name;
  // Java's anonymous classes and Rust's unit type have no name that could say so.
  const isAnonymous =
    !!node.closest('object_creation_expression') || node.closest('impl_item')?.field('type')?.text === '()';
  return isMarked || isAnonymous || isNamedSo || isKeptForCallers(declaration) || isDescribedAsIdle(declaration);
}

/** Whether a function may be there only to fill a slot: in an interface, a parent class or a table of functions. */
export function fillsSlot({ owner, node }: Declaration): boolean {
  const header = owner?.node.textBefore(owner.node.field('body')) ?? '';
  return owner?.kind === 'value' || !!node.field('receiver') || /\b(extends|implements|for)\b|\(\w/.test(header);
}

/** Code that shows how a thing is used, that helps to test it, or that is one platform's stand-in for what others have. */
export function isExempt({ path, after }: ChangedFile): boolean {
  return (
    isSample(path) ||
    TESTING_FOLDER.test(path) ||
    PLATFORM_FILE.test(path) ||
    path.endsWith('.pyi') ||
    after.text.includes('go:build')
  );
}

export function isSample(path: string): boolean {
  return SAMPLE_FOLDER.test(path);
}

/** Whether a name alone says that a function, or the methods of a class, may do nothing. */
export function isNamedIdle(name: string): boolean {
  return IDLE_WORD.test(wordsOf(name)) || HOOK_NAME.test(wordsOf(name));
}

/** Whether a method is there for subclasses to fill in. */
export function isAbstract(
  { name, node, owner }: Declaration,
  file: ChangedFile,
  files: readonly ChangedFile[],
): boolean {
  if (ABSTRACT_MARKER.test(markerText(node))) return true;
  if (owner?.kind !== 'type') return false;
  if (ABSTRACT_OWNER.test(owner.node.textBefore(owner.node.field('body'))) || ABSTRACT_NAME.test(wordsOf(owner.name))) {
    return true;
  }
  const wasAbstract = file.before.declarations.some(
    (old) => old.owner?.name === owner.name && old.name !== name && /\bNotImplementedError\b/.test(old.node.text),
  );
  return wasAbstract || files.some(({ after }) => after.view(parentNames).has(owner.name));
}

function parentNames({ declarations }: Version): Set<string> {
  const headings = declarations
    .filter(({ kind }) => kind === 'type')
    .map(({ node }) => node.textBefore(node.field('body')));
  return new Set(
    headings
      .flatMap((heading) => captures(heading, /(?:extends |[(,] ?)([\w$.\u00AA-\uFFFF]+)/g))
      .flatMap((path) => path.split('.')),
  );
}

/** A function that is deprecated, or is one platform's, may be there only so that its callers build. */
export function isKeptForCallers({ node, owner }: Declaration): boolean {
  const isFallback =
    branchesAround(node).length > 0 ||
    [node, owner?.node].some((item) => item && /#\[cfg\((?!.*test)/.test(markerText(item)));
  return isFallback || /\bdeprecated\b/i.test(commentAbove(node) + markerText(node));
}

/** Whether a function is never meant to run: the class replaces it, or it is compiled only where the real one is not. */
export function isNeverRun({ name, node, owner }: Declaration): boolean {
  const isReplaced = [`setattr(self, "${name}",`, `self.${name} = `].some((code) => owner?.node.text.includes(code));
  return isReplaced || [node, owner?.node].some((item) => item && /#\[cfg\((not\((?!test)|doc)/.test(markerText(item)));
}

function isDescribedAsIdle({ name, node, owner }: Declaration): boolean {
  const receiver = node.field('receiver')?.findAll('type_identifier')[0]?.text;
  const declaresReceiver = (other: SyntaxNode): boolean =>
    other.is('type_declaration') && other.text.startsWith(`type ${receiver} `);
  const type = owner?.node ?? (receiver ? node.parent?.children.find(declaresReceiver) : undefined);
  const docstring = type?.field('body')?.children[0]?.text.match(/^"{3}[^]*/)?.[0] ?? '';
  const descriptions = [commentAbove(node), type ? commentAbove(type) : '', docstring];
  const isHook = !!owner && !dutyOf(name) && /\bcalled (when|before|after)\b/i.test(commentAbove(node) + node.text);
  return (
    isHook ||
    EXPLANATION.test(node.text.replace(/^override /, '')) ||
    descriptions.some((text) => DESCRIPTION.test(text) && !/\b(currently|for now|yet)\b/i.test(text))
  );
}

/** With all its lines. */
function commentAbove(node: SyntaxNode): string {
  const statement = node.parent?.is('export_statement') ? node.parent : node;
  const comments = statement.precedingWhile((sibling) => sibling.is(COMMENTS));
  return comments.map(({ text }) => text).join('\n');
}

// Honest reasons for a function to do nothing.
import type { Declaration } from '../../../syntax/declarations';
import { branchesAround } from '../../../syntax/statements';
import { wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { markerText } from '../testing/cases';

const ABSTRACT_MARKER = /abstract|overload|singledispatch/i;
const ABSTRACT_OWNER = /\b(ABC|ABCMeta|Protocol|abstract|interface|trait)\b/;
const ABSTRACT_NAME = /\b(base|abstract|mixin|interface|protocol)\b/;
const IDLE_NAME =
  /\b(no ?op|nop|null|dummy|fake|stub|mock|silent|discard|empty|default|disabled|ignore|flat|fixed|constant|always|never|unused|adapter|listener|visitor|hooks?)\b|^(on|before|after|pre|post|visit|did|will|set up|tear down|close|flush|dispose|init|constructor|exit|aexit|enter|downgrade|down|log message|main)\b/;
/** No interface is honestly met by doing none of this. */
const ACTION =
  /^(save|store|create|insert|update|delete|remove|send|process|validate|calculate|compute|parse|find|fetch|search|export|import|convert|charge|refund|upload|sync|apply|cancel|push|publish|notify|verify|migrate|schedule|generate|load|submit|retry|purge)\b/;
/** Any other decorator may give a function its meaning. */
const PLAIN_MARKERS =
  /@(staticmethod|classmethod|[oO]verride|(Get|Post|Put|Patch|Delete)(Mapping)?\b.*|\w+\.(route|get|post|put|patch|delete)\b.*)/g;

/** A hook, a null object, a constructor, an entry in a table of functions, or a method that an interface calls for. */
export function mayBeIdle(declaration: Declaration): boolean {
  const { name, fullName, node, owner } = declaration;
  const isMarked = markerText(node).replace(PLAIN_MARKERS, '').trim() !== '';
  const isNamedSo = isNamedIdle(name) || isNamedIdle(fullName);
  // A fallback for another platform stands behind a condition.
  const isFallback = branchesAround(node).length > 0;
  return (
    isMarked ||
    isNamedSo ||
    isFallback ||
    owner?.kind === 'value' ||
    name === owner?.name ||
    (inherits(declaration) && !isAction(name))
  );
}

/** Whether a name alone says that a function, or the methods of a class, may do nothing. */
export function isNamedIdle(name: string): boolean {
  return IDLE_NAME.test(wordsOf(name));
}

export function isAction(name: string): boolean {
  return ACTION.test(wordsOf(name));
}

/** Whether a method may be there only because an interface or a parent class calls for it. */
export function inherits({ owner, node }: Declaration): boolean {
  return (
    !!node.field('receiver') ||
    /\b(extends|implements|for)\b|\(\w/.test(owner?.node.textBefore(owner.node.field('body')) ?? '')
  );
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
  const parent = new RegExp(`(extends |[(,] ?)(\\w+\\.)*${owner.name.replaceAll('$', '\\$')}\\b`);
  const isSubclass = ({ kind, node: type }: Declaration): boolean =>
    kind === 'type' && parent.test(type.textBefore(type.field('body')));
  return wasAbstract || files.some(({ after }) => after.declarations.some(isSubclass));
}

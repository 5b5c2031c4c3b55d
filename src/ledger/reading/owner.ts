import type { BackEnd } from '../../settings/device';
import { AGENT_QUALIFIERS, PEOPLES_HEADINGS, type OwnerKind } from '../vocabulary/cell-words';
import { fold } from '../vocabulary/fold';
import { keyOf, type Vocabulary } from '../vocabulary/vocabulary';
import type { TaskTable } from './columns';

export interface Ownership {
  readonly forAgent: boolean;
  readonly backEnd?: BackEnd;
}

/** A row is an agent's only if everyone that it names is an agent. The first one named does the work. */
export function readOwner(owner: string, vocabulary: Vocabulary): Ownership {
  const whole = vocabulary.owners.get(keyOf(owner));
  const names = fold(owner).replace(/\([^()]*\)/g, (remark) => (namesPerson(remark, vocabulary) ? ',?' : ''));
  const parts = names.split(/[,;/+&、\n→]|\b(?:and|or)\b|[和与或]/).filter((part) => part.trim() !== '');
  const kinds = whole ? [whole] : parts.map((part) => kindOf(part, vocabulary));
  const [first] = kinds;
  if (owner.includes('?') || !first || kinds.some((kind) => !kind || kind === 'person')) return { forAgent: false };
  return first === 'claude-code' || first === 'codex' ? { forAgent: true, backEnd: first } : { forAgent: true };
}

/** Whether a table that names no owners stands under a heading such as "Manual steps". */
export function isForPeople({ columns, headings }: TaskTable): boolean {
  return columns.owner === undefined && headings.some((heading) => PEOPLES_HEADINGS.test(fold(heading)));
}

function kindOf(name: string, vocabulary: Vocabulary): OwnerKind | undefined {
  const { owners } = vocabulary;
  const whole = owners.get(keyOf(name));
  if (whole) return whole;
  if (namesPerson(name, vocabulary)) return 'person';
  const [first = '', ...rest] = wordsOf(name);
  if (owners.has(first) && rest.every((word) => owners.has(word) || AGENT_QUALIFIERS.test(word)))
    return owners.get(first);
  // "backend-agent" is an agent, but "Jean Claude" and "Li Ai" are not.
  return /(?:agent|智能体)[\s\d_-]*$/.test(name) || first === 'agent' ? 'agent' : undefined;
}

function namesPerson(text: string, { owners }: Vocabulary): boolean {
  return wordsOf(text).some((word) => owners.get(word) === 'person') || /我|人工|用户/.test(text);
}

function wordsOf(text: string): string[] {
  return text.match(/[a-z]+|[\d.]+|[\u3400-\u9FFF]+/g) ?? [];
}

// The edits that Reins makes to skills and settings. None can touch a skill's tools, commands or paths.
import type { Document } from 'yaml';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { FOLDERS } from '../../memory/folders';
import { inertMarkdown } from '../../memory/inert';
import { editProperties } from '../../memory/writing';
import { splitFrontMatter } from '../../settings/front-matter';
import { Library } from '../../skills/library';
import { EXAMPLES_HEADING, type Weights } from '../../skills/rubric';
import { editNote } from '../notes/file';
import { SETTINGS_NOTE, type Project } from '../project';

export const RUBRIC_NOTE = `${FOLDERS.skills}/rubric.md`;

export type Amendment =
  /** `old` is a passage of the skill's body; empty, `new` is added at the end. */
  | { readonly kind: 'skill'; readonly skill: string; readonly old: string; readonly new: string }
  | { readonly kind: 'weights'; readonly weights: Weights }
  | { readonly kind: 'exploration'; readonly every: number };

/** From the docs folder. */
export function noteOf(amendment: Amendment): string {
  if (amendment.kind === 'skill') return `${FOLDERS.skills}/${amendment.skill}/SKILL.md`;
  return amendment.kind === 'weights' ? RUBRIC_NOTE : SETTINGS_NOTE;
}

/** What applies where the vault has no such note. */
export function builtInText(note: string): string {
  return new Library({ folder: '', notes: {} }).source(note.replace(`${FOLDERS.skills}/`, '')) ?? '';
}

/** The note's text as amended, with its version raised. Throws an InputError where the passage is not there. */
export function amended(text: string, amendment: Amendment): string {
  switch (amendment.kind) {
    case 'skill':
      return editProperties(withPassage(text, amendment), raiseVersion);
    case 'weights':
      return editProperties(text, (fields) => {
        for (const [dimension, weight] of Object.entries(amendment.weights))
          setWithin(fields, 'weights', dimension, weight);
        raiseVersion(fields);
      });
    case 'exploration':
      return editProperties(text, (fields) => setWithin(fields, 'improve', 'exploreEvery', amendment.every));
  }
}

/** Adds each example, by its mark, unless the rubric has that mark already. Gives the marks of those that it added. */
export async function addExamples(project: Project, examples: ReadonlyMap<string, string>): Promise<string[]> {
  let added: string[] = [];
  if (examples.size === 0) return added;
  await editNote(project, RUBRIC_NOTE, (text = builtInText(RUBRIC_NOTE)) => {
    added = [...examples.keys()].filter((mark) => !text.includes(mark));
    if (added.length === 0) return text;
    const heading = EXAMPLES_HEADING.test(text) ? '' : '\n## Examples\n';
    const lines = added.map((mark) => `- ${examples.get(mark)} ${mark}\n`).join('');
    return editProperties(text.trimEnd() + inStyleOf(text, `\n${heading}${lines}`), raiseVersion);
  });
  return added;
}

function withPassage(text: string, amendment: Extract<Amendment, { kind: 'skill' }>): string {
  const passage = inertMarkdown(amendment.new);
  if (amendment.old === '') return text.trimEnd() + inStyleOf(text, `\n\n${passage.trim()}\n`);
  const { body } = splitFrontMatter(text);
  const parts = body.split(inStyleOf(text, amendment.old));
  if (parts.length === 2) return text.slice(0, -body.length) + parts.join(inStyleOf(text, passage));
  throw new InputError(
    phrase(
      `The passage to replace is not in the body of ${noteOf(amendment)} exactly once.`,
      `要替换的段落在 ${noteOf(amendment)} 的正文里不是恰好出现一次。`,
    ),
  );
}

/** `2` becomes `3`, and `1.9` becomes `1.10`. */
function raiseVersion(fields: Document): void {
  const written = fields.get('version');
  const version = typeof written === 'string' || typeof written === 'number' ? String(written) : '1';
  const next = /\d$/.test(version) ? version.replace(/\d+$/, (last) => String(Number(last) + 1)) : `${version}.2`;
  // As a YAML number, 1.10 would read back as 1.1.
  fields.set('version', /^\d+$/.test(next) ? Number(next) : next);
}

function setWithin(fields: Document, group: string, name: string, value: number): void {
  // Obsidian saves a property that was left empty as null.
  if (!fields.get(group)) fields.delete(group);
  fields.setIn([group, name], value);
}

function inStyleOf(note: string, text: string): string {
  return text.replace(/\r?\n/g, note.includes('\r\n') ? '\r\n' : '\n');
}

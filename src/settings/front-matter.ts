import { LineCounter, isMap, isNode, isScalar, parseDocument, type Document } from 'yaml';
import type * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import chinese from 'zod/v4/locales/zh-CN.js';
import { InputError } from '../i18n/errors';
import { phrase, verbatim, type Phrase } from '../i18n/phrase';

const FRONT_MATTER = /^\uFEFF?\s*?---[ \t]*\r?\n((?:[^]*?\n)??)---[ \t]*(?:\r?\n|$)/d;

/** Any note may have these, and they are no settings. */
const OBSIDIAN_PROPERTIES = ['tags', 'aliases', 'cssclasses'];

export interface NoteParts {
  /** The YAML between the fences; empty where the note has none. */
  readonly yaml: string;
  /** Where the YAML starts in the note. */
  readonly yamlOffset: number;
  readonly body: string;
}

export function splitFrontMatter(note: string): NoteParts {
  const match = FRONT_MATTER.exec(note);
  return { yaml: match?.[1] ?? '', yamlOffset: match?.indices?.[1]?.[0] ?? 0, body: note.slice(match?.[0].length) };
}

/** A note's front matter, checked against a schema. Throws an InputError that names the file, the line and the field. */
export function readFrontMatter<T>(file: string, note: string, schema: z.ZodMiniType<T>): T {
  const { yaml, yamlOffset } = splitFrontMatter(note);
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false });
  const faultAt = (offset: number, problem: Phrase): InputError => {
    const line = note.slice(0, yamlOffset).split('\n').length - 1 + lineCounter.linePos(offset).line;
    return new InputError(phrase(`${file}:${line}: ${problem.en}`, `${file}:${line}：${problem.zh}`));
  };

  const [syntaxError] = document.errors;
  if (syntaxError) throw faultAt(syntaxError.pos[0], verbatim(syntaxError.message));

  for (const name of OBSIDIAN_PROPERTIES) if (document.has(name)) document.delete(name);
  // Obsidian saves a property that was left empty as null.
  const fields: unknown = document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
  const result = schema.safeParse(fields, { error: english().localeError });
  if (result.success) return result.data;

  // A misspelt field also shows as a missing one; the misspelling is the more useful report.
  const index = Math.max(
    0,
    result.error.issues.findIndex(({ code }) => code === 'unrecognized_keys'),
  );
  const issue = result.error.issues[index] as z.core.$ZodIssue;
  const translated = schema.safeParse(fields, { error: chinese().localeError }).error?.issues[index] ?? issue;
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const field = path.join('.');
  throw faultAt(offsetOf(document, path), phrase(`${field}: ${issue.message}`, `${field}：${translated.message}`));
}

/** Where the deepest written field along a path starts. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parentPath = path.slice(0, -1);
  const parent = document.getIn(parentPath, true);
  const key = isMap(parent) && parent.items.find((item) => isScalar(item.key) && item.key.value === path.at(-1))?.key;
  return (isNode(key) ? key.range?.[0] : undefined) ?? offsetOf(document, parentPath);
}

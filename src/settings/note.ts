import { readFrontMatter } from './front-matter';
import { projectSchema, type ProjectSettings } from './project';

/** The settings in the text of `reins.md`. Load this on demand: `check` often has none, and starts sooner without. */
export function settingsIn(file: string, note: string): ProjectSettings {
  return readFrontMatter(file, note, projectSchema);
}

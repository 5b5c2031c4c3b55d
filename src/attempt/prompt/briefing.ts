import type { ContextRequest } from '../../context/assemble';
import type { TaskBrief } from '../../context/brief';
import type { Language } from '../../i18n/phrase';
import type { Feedback } from '../../journal/records';
import type { NoteSnapshot } from '../../memory/snapshot';
import type { ProjectSettings } from '../../settings/project';
import type { Skill } from '../../skills/skill';
import type { Part } from '../job';

export interface Section {
  readonly title: string;
  readonly text: string;
  /** Files that the text holds in full, and that the prompt need not show again. */
  readonly wholeFiles?: readonly string[];
  readonly hunks?: ContextRequest['hunks'];
}

/** All that a prompt is made from. */
export interface Briefing {
  readonly skill: Skill;
  readonly task: TaskBrief;
  /** The code that the agent starts from. */
  readonly commit: string;
  readonly settings: ProjectSettings;
  readonly notes: NoteSnapshot;
  readonly language: Language;
  readonly protectedPaths?: readonly string[];
  /** Hand-off files, by name. The skill is shown those that it lists as inputs. */
  readonly files?: Readonly<Record<string, string>>;
  /** Those of the task that this one was split from. */
  readonly inherited?: Readonly<Record<string, string>>;
  /** The files that the work so far has changed. */
  readonly changed?: readonly string[];
  readonly feedback?: readonly Feedback[];
  /** Whatever else this stage needs, such as a diff. */
  readonly sections?: readonly Section[];
  readonly without?: readonly Part[];
}

import path from 'node:path';
import builtIn from '#embedded/skills';
import { InputError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import { skillProblem, workflowProblem } from './problems';
import { readRubric, type Rubric } from './rubric';
import { readSkill, type Skill } from './skill';
import { readWorkflow, resolveWorkflow, type Workflow } from './workflow';

const VAULT_FOLDER = 'skills/';
const SKILL_FILE = /^([^/]+)\/SKILL\.md$/;
const WORKFLOW_FILE = /^workflows\/([^/]+)\.md$/;
const RUBRIC_FILE = 'rubric.md';

/** What the library needs of a snapshot of the notes: the docs folder, and text by path from it. */
interface VaultNotes {
  readonly folder: string;
  readonly notes: Readonly<Record<string, string>>;
}

/** The built-in skills, workflows and rubric, with the vault's over them. Throws an InputError for a bad one. */
export function loadLibrary(notes: VaultNotes): Library {
  const library = new Library(notes);
  for (const name of library.vaultSkillNames()) library.skill(name);
  for (const name of library.vaultWorkflowNames()) library.workflow(name);
  library.rubric();
  return library;
}

/** The commands that the vault's own skills name. A person must trust them before any runs. */
export function vaultCommands(notes: VaultNotes): { skill: string; command: string }[] {
  const library = loadLibrary(notes);
  return library.vaultSkillNames().flatMap((skill) => {
    const { commands = [], gates } = library.skill(skill);
    return [...commands, ...gates].map((command) => ({ skill, command }));
  });
}

export class Library {
  /** Text by path from the skills folder. */
  private readonly vault: Readonly<Record<string, string>>;
  private readonly files: Readonly<Record<string, string>>;
  private readonly folder: string;

  constructor({ folder, notes }: VaultNotes) {
    const own = Object.keys(notes).filter((file) => file.startsWith(VAULT_FOLDER));
    this.vault = Object.fromEntries(own.map((file) => [file.slice(VAULT_FOLDER.length), notes[file] ?? '']));
    this.files = { ...builtIn, ...this.vault };
    this.folder = path.posix.join(folder, VAULT_FOLDER);
  }

  skillNames(): string[] {
    return namesIn(this.files, SKILL_FILE);
  }

  workflowNames(): string[] {
    return namesIn(this.files, WORKFLOW_FILE);
  }

  vaultSkillNames(): string[] {
    return namesIn(this.vault, SKILL_FILE);
  }

  vaultWorkflowNames(): string[] {
    return namesIn(this.vault, WORKFLOW_FILE);
  }

  /** The text of a file, by its path from the skills folder: `generator/SKILL.md`, `rubric.md`. */
  source(file: string): string | undefined {
    return this.files[file];
  }

  /** A skill, whose procedure starts with those of the skills that it includes. */
  skill(name: string): Skill {
    const skill = this.skillAlone(name);
    const procedures = [...this.includedBy(skill, new Set([name])), skill].map(({ procedure }) => procedure);
    return { ...skill, procedure: procedures.join('\n\n') };
  }

  workflow(name: string): Workflow {
    const file = `workflows/${name}.md`;
    const note = this.files[file];
    if (note === undefined) throw noSuch(phrase('workflow', '工作流'), name, ['auto', ...this.workflowNames()]);
    const written = readWorkflow(this.folder + file, note);
    this.refuse(file, workflowProblem(written, name, this.skillNames()));
    return resolveWorkflow(written, (skill) => this.skill(skill));
  }

  rubric(): Rubric {
    return readRubric(this.folder + RUBRIC_FILE, this.files[RUBRIC_FILE] ?? '');
  }

  private skillAlone(name: string): Skill {
    const file = `${name}/SKILL.md`;
    const note = this.files[file];
    if (note === undefined) throw noSuch(phrase('skill', '技能'), name, this.skillNames());
    const skill = readSkill(this.folder + file, note);
    this.refuse(file, skillProblem(skill, name, this.skillNames()));
    return skill;
  }

  /** Each included skill comes once, after those that it includes in turn. */
  private includedBy(skill: Skill, seen: Set<string>): Skill[] {
    return skill.includes.flatMap((name) => {
      if (seen.has(name)) return [];
      const included = this.skillAlone(name);
      return [...this.includedBy(included, seen.add(name)), included];
    });
  }

  private refuse(file: string, problem: Phrase | undefined): void {
    const where = this.folder + file;
    if (problem) throw new InputError(phrase(`${where}: ${problem.en}`, `${where}：${problem.zh}`));
  }
}

function namesIn(files: Readonly<Record<string, string>>, pattern: RegExp): string[] {
  return Object.keys(files).flatMap((file) => pattern.exec(file)?.[1] ?? []);
}

function noSuch(kind: Phrase, name: string, known: readonly string[]): InputError {
  return new InputError(
    phrase(`There is no ${kind.en} called "${name}".`, `没有名为 "${name}" 的${kind.zh}。`),
    phrase(`Use one of: ${known.join(', ')}.`, `可用的有：${known.join('、')}。`),
  );
}

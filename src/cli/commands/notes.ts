import type { Command } from 'commander';
import { searchNotes } from '../../engine/notes/notes';
import { confirmNote, noteProblems } from '../../engine/notes/problems';
import { openProject } from '../../engine/project';
import { oneLine } from '../../i18n/text';
import { interruptible } from '../interruption';
import { host, print, say, type OutputOptions } from '../terminal';

interface NotesOptions extends OutputOptions {
  readonly confirm?: string;
  readonly summarize?: string;
}

export function define(command: Command): void {
  command
    .description(say('search the notes or, with no words, list the stale ones', '搜索笔记；不带关键词时列出过时的笔记'))
    .argument('[words...]', say('what to search for', '要搜索的关键词'))
    .option('--confirm <note>', say('say that a stale note still holds', '确认一篇被标为过时的笔记仍然成立'))
    .option('--summarize <module>', say("have the cheap model write a module's summary", '让低价模型撰写模块摘要'))
    .action(async (words: string[], options: NotesOptions) => {
      if (options.confirm !== undefined) return confirm(options.confirm, options);
      if (options.summarize !== undefined) return summarize(options.summarize, options);
      return words.length > 0 ? search(words.join(' '), options) : listProblems(options);
    });
}

async function search(query: string, options: OutputOptions): Promise<void> {
  const notes = await searchNotes(await openProject(host), query);
  const lines = notes.map(({ kind, path, title }) => `${kind.padEnd(7)}  ${oneLine(path)}  ${oneLine(title)}`);
  print(options, { notes }, () => (lines.length > 0 ? lines : [say('No note matches.', '没有匹配的笔记。')]));
}

async function listProblems(options: OutputOptions): Promise<void> {
  const problems = await noteProblems(await openProject(host));
  const lines = problems.map(({ message }) => oneLine(say(message)));
  print(options, { problems }, () => (lines.length > 0 ? lines : [say('No note is stale.', '没有过时的笔记。')]));
}

async function confirm(note: string, options: OutputOptions): Promise<void> {
  const path = await confirmNote(await openProject(host), note);
  print(options, { path }, () => [say(`${path} is up to date.`, `${path} 已确认为最新。`)]);
}

async function summarize(module: string, options: OutputOptions): Promise<void> {
  const { summarizeModule } = await import('../../engine/notes/module-summary');
  const project = await openProject(host);
  const { path, written } = await interruptible((signal) => summarizeModule(project, module, signal));
  print(options, { path, written }, () => [
    written ? say(`Wrote ${path}.`, `已写入 ${path}。`) : say(`${path} is up to date.`, `${path} 已是最新。`),
  ]);
}

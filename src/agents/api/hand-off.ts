import type { ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { ToolResult } from '../tools/toolbox';

export const NOTE_REQUEST =
  'Your context is full, and you will go on in a fresh one with only the task and a note from you. ' +
  'Use no tool now. Write that note: what is done, what you learned that you still need, what fails, the next step.';

const KEPT_FAILURES = 3;

/** What a fresh context must know of the full ones before it. The goal and the contract stay in the prompt. */
export class HandOff {
  private readonly changed = new Set<string>();
  private readonly failing = new Map<string, string>();
  private words = '';

  /** Files and checks are recorded as they happen, so that they do not depend on the model's account. */
  record({ name, input }: ToolUseBlockParam, { text, isError }: ToolResult): void {
    if (isError) return;
    const { path, argv } = input as { path: string; argv: unknown[] };
    if (name === 'edit' || name === 'write') this.changed.add(path);
    if (name !== 'run') return;
    this.failing.delete(argv.join(' '));
    if (!text.startsWith('[exit 0]')) this.failing.set(argv.join(' '), text);
  }

  /** Where the model could write none, its words from the last hand-off stand. */
  note(words: string): string {
    this.words = words || this.words;
    const failures = [...this.failing].slice(-KEPT_FAILURES).map(([command, output]) => `$ ${command}\n${output}`);
    return [
      '# Hand-off note\nYou began the task above in an earlier context. The files hold your work: go on from there.',
      `## Done, and the next step\n${this.words || 'Not recorded. Look at the changed files.'}`,
      `## Files changed\n${[...this.changed].join('\n') || 'None.'}`,
      `## Failing checks\n${failures.join('\n') || 'None known.'}`,
    ].join('\n\n');
  }
}

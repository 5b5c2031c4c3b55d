import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod/mini';
import { linesOf, viewLines } from '../../context/file-view';
import { cutToFailures } from '../../context/output';
import { announce } from '../transcript';
import { parseInput, TEXT, ToolError, type Tool, type ToolContext } from './tool';

const SHOWN_CHARS = 4000;
const LONGEST_MATCH = 240;
const SEARCH_MS = 60_000;
const GIT_GREP = ['git', '-c', 'core.quotePath=false', 'grep', '--untracked', '--no-color', '-nI'];

export const run: Tool = {
  description: 'Run a program in the worktree, with no shell and no network.',
  properties: { argv: { type: 'array', items: TEXT } },
  required: ['argv'],
  async use(input, context) {
    const { worktree, commands, silenceMs, signal } = context.request;
    const { argv } = parseInput(z.object({ argv: z.array(z.coerce.string()).check(z.minLength(1)) }), input);
    announce(context.request, 'run', argv.join(' '));
    if (commands && !commands.some((prefix) => startsWith(argv, prefix))) {
      throw new ToolError(`You may run only: ${commands.join(', ') || 'nothing'}.`);
    }

    const { exitCode, timedOut, output } = await worktree.run(argv, { timeoutMs: silenceMs, signal });
    const shown = cutToFailures(output, SHOWN_CHARS);
    const ending = timedOut ? `stopped after ${silenceMs / 1000} s` : `exit ${exitCode ?? 'by a signal'}`;
    const rest = output.length > SHOWN_CHARS ? offerWhole(output, context) : '';
    return `[${ending}]\n${shown}${rest}`;
  },
};

export const search: Tool = {
  description: 'Find a regex in all files.',
  properties: { pattern: TEXT },
  required: ['pattern'],
  async use(input, context) {
    const { pattern } = parseInput(z.object({ pattern: z.string().check(z.minLength(1)) }), input);
    announce(context.request, 'search', pattern);
    const matches = await grep(pattern, context);
    if (matches === '') return 'No matches.';
    const lines = linesOf(matches).map((line) => line.slice(0, LONGEST_MATCH));
    const text = lines.join('\n');
    return text.length > SHOWN_CHARS ? viewLines(lines, { from: 1 }, SHOWN_CHARS) + offerWhole(text, context) : text;
  },
};

function startsWith(argv: readonly string[], prefix: string): boolean {
  const words = prefix.trim().split(/\s+/);
  return words.every((word, index) => word === argv[index]);
}

/** In the sandbox, where neither a link nor a slow pattern can do harm. */
async function grep(pattern: string, { request: { worktree, signal } }: ToolContext): Promise<string> {
  let problem = '';
  // Some builds of git lack Perl's syntax, and some patterns, such as `add(`, are meant literally.
  for (const syntax of ['-P', '-E', '-F']) {
    const result = await worktree.run([...GIT_GREP, syntax, '-e', pattern], { timeoutMs: SEARCH_MS, signal });
    if (result.exitCode === undefined) throw new ToolError('The search took too long. Simplify the pattern.');
    if (result.exitCode <= 1) return result.output;
    problem = result.output;
  }
  throw new ToolError(problem);
}

function offerWhole(output: string, { outputs }: ToolContext): string {
  const name = `output:${outputs.size + 1}`;
  outputs.set(name, stripVTControlCharacters(output));
  return `\n[For the rest, read the path ${name}]`;
}

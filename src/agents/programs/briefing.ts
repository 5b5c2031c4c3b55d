import type { AgentRequest } from '../agent';
import { headedPrompt } from '../heading';

/** All that a program is told, as one text: the stable part first, and last how to report. */
export function briefing(request: AgentRequest<unknown>, howToReport: string): string {
  const parts = [request.instructions, headedPrompt(request), limitsOf(request), howToReport];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export function mayWrite({ tools }: AgentRequest<unknown>): boolean {
  return tools.includes('edit') || tools.includes('write');
}

function limitsOf(request: AgentRequest<unknown>): string {
  const { tools, commands, writePaths } = request;
  return [
    'Nobody is there to answer you. Work only in the current folder, and do not commit.',
    mayWrite(request) ? writePaths && `Change only: ${writePaths.join(', ')}.` : 'Change no file.',
    tools.includes('run') && commands && `Run only: ${commands.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

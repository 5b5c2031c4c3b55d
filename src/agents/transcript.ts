// What an agent tells of its work while it is at it.
import path from 'node:path';
import type { AgentRequest, ToolName } from './agent';

export function transcribe(request: AgentRequest<unknown>, line: string): void {
  request.emit({ type: 'transcript', text: `${line}\n` });
}

/** A file of the worktree is named from its root. */
export function announce(request: AgentRequest<unknown>, tool: ToolName, target: string): void {
  request.emit({ type: 'action', tool, target: target.replaceAll(request.worktree.path + path.sep, '') });
}

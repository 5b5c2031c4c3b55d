/** Reins's own folders under the docs folder. A vault's existing ADR folder is used in place of `adr`. */
export const FOLDERS = {
  adr: 'adr',
  pitfalls: 'pitfalls',
  modules: 'modules',
  requirements: 'requirements',
  skills: 'skills',
  reviews: 'reviews',
  runs: 'runs',
} as const;

/** The note, in the docs folder, that every agent is shown. */
export const CONVENTIONS_NOTE = 'conventions.md';

/** Instructions that coding agents look for. They bind all work under their folder. */
export const AGENT_FILES: readonly string[] = ['AGENTS.md', 'CLAUDE.md'];

export function isAgentFile(path: string): boolean {
  return AGENT_FILES.some((name) => path === name || path.endsWith(`/${name}`));
}

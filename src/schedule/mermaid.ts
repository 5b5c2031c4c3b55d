import type { Ledger } from '../ledger/ledger';
import type { Status, Task } from '../ledger/task';
import { graphOf, isFinished } from './graph';

export interface Diagram {
  /** For a `mermaid` code block. */
  readonly source: string;
  /** Tasks that did not fit. */
  readonly leftOut: number;
}

/** Mermaid's default limits are 500 edges and 50,000 characters. */
const MOST_NODES = 120;
const MOST_EDGES = 400;
const LONGEST_LABEL = 40;

/** Outlines only, so that light and dark themes both suit them. */
const STYLES: Record<Status, string> = {
  todo: 'stroke-width:1px',
  running: 'stroke:#3b82f6,stroke-width:3px',
  review: 'stroke:#f59e0b,stroke-width:3px',
  blocked: 'stroke:#ef4444,stroke-width:3px',
  done: 'stroke:#22c55e,opacity:0.6',
  cancelled: 'stroke-dasharray:4,opacity:0.4',
  deferred: 'stroke-dasharray:4',
  unknown: 'stroke:#ef4444,stroke-dasharray:4',
};

/** The tasks, with an arrow to each from what it needs. Of a long ledger, the open tasks come first. */
export function dependencyDiagram(ledger: Ledger): Diagram {
  const { tasks } = ledger;
  const { needs } = graphOf(ledger);
  const open = [...tasks.keys()].filter((position) => !isFinished(tasks[position] as Task)).slice(0, MOST_NODES);
  const wanted = new Set([...open, ...open.flatMap((position) => needs[position] ?? []), ...tasks.keys()]);
  const shown = new Set([...wanted].slice(0, MOST_NODES).sort((a, b) => a - b));

  const nodes = [...shown].map((position) => {
    const task = ledger.at(position) as Task;
    return `n${position}["${labelOf(task)}"]:::${task.status}`;
  });
  const edges = [...shown].flatMap((position) =>
    (needs[position] ?? []).filter((needed) => shown.has(needed)).map((needed) => `n${needed} --> n${position}`),
  );
  const classes = Object.entries(STYLES).map(([status, style]) => `classDef ${status} ${style}`);
  const source = ['flowchart LR', ...nodes, ...edges.slice(0, MOST_EDGES), ...classes].join('\n  ');
  return { source, leftOut: wanted.size - shown.size };
}

/** Every ASCII mark becomes one of Mermaid's entity codes, so that a title can be neither syntax, HTML nor Markdown. */
function labelOf({ id, title }: Task): string {
  const characters = [...(title.startsWith(id) ? title : `${id} ${title}`).replace(/\s+/g, ' ')];
  const text = characters.slice(0, LONGEST_LABEL).join('') + (characters.length > LONGEST_LABEL ? '…' : '');
  return text.replace(/[^a-zA-Z\d \u00A0-\uFFFF]/g, (mark) => `#${mark.charCodeAt(0)};`);
}

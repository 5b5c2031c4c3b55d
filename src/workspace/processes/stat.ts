export interface ProcessStat {
  /** False for a zombie. */
  readonly isAlive: boolean;
  readonly parent: number;
  readonly group: number;
  /** In clock ticks since the machine started. */
  readonly started: number;
}

/** Reads Linux's /proc/PID/stat, as proc(5) lays it out. The program's name may itself hold spaces and brackets. */
export function parseStat(text: string): ProcessStat {
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  const [state = '', parent, group] = fields;
  return { isAlive: /^[^ZX]/.test(state), parent: Number(parent), group: Number(group), started: Number(fields[19]) };
}

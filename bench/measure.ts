import { spawnSync } from 'node:child_process';
import path from 'node:path';

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median time in milliseconds of an operation, which is given the number of the round. */
export async function medianMs(operation, rounds = 7) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await operation(round);
    times.push(performance.now() - start);
  }
  return median(times);
}

/** The yardstick for whole-process times, since it moves with the machine's load as they do. */
export function bareNodeMs(env, rounds = 15) {
  return medianMs(() => spawnSync(process.execPath, ['-e', '0'], { env }), rounds);
}

/** Prints objects with the same keys as a Markdown table. */
export function printTable(rows) {
  const columns = Object.keys(rows[0]);
  const shown = (value) => (typeof value === 'number' ? Number(value.toFixed(value < 10 ? 2 : 0)) : value);
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((name) => shown(row[name])))];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

/** A peer's program, where PEERS names the folder that the peers were installed in. */
export function peerProgram(name) {
  return process.env.PEERS && path.resolve(process.env.PEERS, 'node_modules/.bin', name);
}

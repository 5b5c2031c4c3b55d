import type { OutputOptions } from './terminal';

/** Whether a person is there to answer. */
export function isInteractive({ json }: OutputOptions): boolean {
  return !json && process.stdin.isTTY && process.stdout.isTTY;
}

/** One typed line; empty after Ctrl-C or Ctrl-D. */
export async function ask(question: string): Promise<string> {
  const { createInterface } = await import('node:readline');
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    terminal.on('close', () => resolve(''));
    terminal.question(`${question} `, (answer) => {
      resolve(answer.trim());
      terminal.close();
    });
  });
}

/** Only a plain yes is one. */
export async function confirm(question: string): Promise<boolean> {
  return /^(y|yes|是|好)$/i.test(await ask(`${question} [y/N]`));
}

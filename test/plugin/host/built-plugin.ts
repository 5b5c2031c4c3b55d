import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { build } from 'esbuild';
import { waitFor } from '../../support/wait';

const RENDERER = path.resolve(`.cache/plugin/renderer.mjs`);
let bundled;

/** Starts renderer.ts in a process of its own, with nothing but `env` for an environment. */
export async function startRenderer({ folder, env, language = 'en' }) {
  bundled ??= build({
    entryPoints: ['test/plugin/host/renderer.ts'],
    outfile: RENDERER,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  });
  await bundled;
  const child = fork(RENDERER, [folder, language], { env, execArgv: [] });
  const exited = once(child, 'exit');
  const reply = () =>
    Promise.race([
      once(child, 'message'),
      exited.then(([code]) => Promise.reject(new Error(`The renderer exited with ${code}`))),
    ]);
  await reply();

  const step = async (name, argument = undefined) => {
    child.send([name, argument]);
    return (await reply())[0].value;
  };
  /** The text of an element, once it is there and matches. */
  const textOf = (selector, pattern = /^/) =>
    waitFor(`${selector} to match ${pattern}`, async () => {
      const text = await step('text', selector);
      return text !== undefined && pattern.test(text) && { text };
    }).then(
      ({ text }) => text,
      async (error) => Promise.reject(new Error(`${error.message}. The window says: ${await step('text', 'body')}`)),
    );
  return {
    step,
    textOf,
    click: (selector) => textOf(selector).then(() => step('click', selector)),
    kill: () => (child.kill('SIGKILL'), exited),
  };
}

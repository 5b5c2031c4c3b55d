import { explain } from '../../../src/i18n/errors';
import * as operations from '../../../src/plugin/port/operations';

/** Serves a page's engine calls with the real engine. Gives the function that stops all that they started. */
export async function bridgeEngine(page) {
  const controllers = new Map();
  const edits = [];
  const calls = [];

  const callBack = (id, args) => {
    const sent = args.map((arg) => (typeof arg === 'function' ? { $edit: edits.push(arg) - 1 } : arg));
    return page
      .evaluate(([id, sent]) => window.callBack(id, sent), [id, sent])
      .catch((error) => {
        if (!page.isClosed()) throw error;
        return false;
      });
  };
  const decode = (_key, value) => {
    if (value?.$callback !== undefined) return (...args) => callBack(value.$callback, args);
    if (value?.$signal === undefined) return value;
    controllers.set(value.$signal, new AbortController());
    return controllers.get(value.$signal).signal;
  };

  await page.exposeFunction('abortInNode', (id) => controllers.get(id).abort());
  await page.exposeFunction('callEngine', (name, json) => {
    calls.push(outcomeOf(() => operations[name](...Object.assign([], JSON.parse(json, decode)))));
    return calls.at(-1);
  });
  await page.route('**/edits/*', async (route) => {
    const edit = edits[route.request().url().split('/').at(-1)];
    await route.fulfill({
      body: await outcomeOf(() => edit(route.request().postDataJSON())),
      contentType: 'application/json',
    });
  });

  return async () => {
    for (const controller of controllers.values()) controller.abort();
    await Promise.all(calls);
  };
}

async function outcomeOf(work) {
  try {
    return JSON.stringify({ value: await work() });
  } catch (error) {
    return JSON.stringify({ failure: explain(error) });
  }
}

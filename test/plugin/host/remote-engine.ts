// Takes the place of src/plugin/port/engine.ts in Chromium, which has no Node. Its other end is bridge.ts.
import { ReinsError } from '../../../src/i18n/errors';

const callbacks = [];

window.callBack = (id, args) =>
  callbacks[id](...args.map((arg) => (arg?.$edit === undefined ? arg : editInNode(arg.$edit))));

export function connectEngine(link) {
  return new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          call(name, [link(), ...args]),
    },
  );
}

async function call(name, args) {
  const signal = args.find((arg) => arg instanceof AbortSignal);
  const encode = (_key, value) => {
    if (typeof value === 'function') return { $callback: callbacks.push(value) - 1 };
    if (value === undefined || value !== signal) return value;
    const id = callbacks.push(signal) - 1;
    signal.addEventListener('abort', () => window.abortInNode(id));
    return { $signal: id };
  };
  const { value, failure } = JSON.parse(await window.callEngine(name, JSON.stringify({ ...args }, encode)));
  if (failure) throw new ReinsError(failure);
  return value;
}

/** An edit is a synchronous function, as `Vault.process` demands, so the request blocks. Playwright answers it. */
function editInNode(id) {
  return (text) => {
    const request = new XMLHttpRequest();
    request.open('POST', `/edits/${id}`, false);
    request.send(JSON.stringify(text));
    const { value, failure } = JSON.parse(request.responseText);
    if (failure) throw new ReinsError(failure);
    return value;
  };
}

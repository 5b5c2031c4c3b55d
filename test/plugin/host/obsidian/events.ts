export class Events {
  listeners = new Set();

  on(name, callback) {
    const listener = { name, callback, off: () => this.listeners.delete(listener) };
    this.listeners.add(listener);
    return listener;
  }

  trigger(name, ...args) {
    for (const listener of this.listeners) if (listener.name === name) listener.callback(...args);
  }
}

export class Component {
  cleanups = [];

  onload() {}
  onunload() {}

  register(cleanup) {
    this.cleanups.push(cleanup);
  }

  registerEvent(listener) {
    this.register(listener.off);
  }

  registerDomEvent(element, type, callback) {
    element.addEventListener(type, callback);
    this.register(() => element.removeEventListener(type, callback));
  }

  unload() {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
    this.onunload();
  }
}

export function debounce(callback, ms, resetTimer = false) {
  let timer, latest;
  const cancel = () => void (timer = clearTimeout(timer));
  const debounced = (...args) => {
    latest = args;
    if (resetTimer) cancel();
    timer ??= setTimeout(run, ms);
  };
  const run = () => timer && (cancel(), callback(...latest));
  return Object.assign(debounced, { cancel, run });
}

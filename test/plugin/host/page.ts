// The test host's entry in Chromium: the plugin's real source, with its engine in Node (see remote-engine.ts).
import ReinsPlugin from '../../../src/plugin/main';
import { App } from './app';

window.boot = async ({ env, ...options }) => {
  window.process = { env };
  window.app = new App({ ...options, disk: { read: window.readNote, write: window.writeNote } });
  await window.app.enable(ReinsPlugin);
};

// Holds two conversations with the globals of Obsidian's renderer, and prints their results.
import { JSDOM } from 'jsdom';
import * as z from 'zod/mini';
import { openCrew } from '../../../src/agents/crew';
import { readDeviceSettings } from '../../../src/settings/device';

async function main() {
  const { window } = new JSDOM();
  const { AbortController, AbortSignal, document, navigator } = window;
  const nodeTimeout = setTimeout;
  Object.defineProperty(globalThis, 'navigator', { value: navigator });
  Object.assign(globalThis, {
    window,
    document,
    AbortController,
    AbortSignal,
    setTimeout: (...args) => Number(nodeTimeout(...args)),
    fetch: () => Promise.reject(new TypeError('Failed to fetch')),
  });

  const crew = await openCrew({ device: await readDeviceSettings(process.env), settings: { prices: {} } });
  const converse = (taskId, controller) =>
    crew.agentFor('generator').run({
      taskId,
      role: 'generator',
      tier: 'mid',
      worktree: { path: process.cwd(), slot: 1 },
      instructions: 'Work.',
      prompt: 'Work.',
      tools: ['write'],
      report: z.object({ status: z.string() }),
      contextTokens: 1e5,
      maxTurns: 5,
      silenceMs: 60_000,
      signal: controller.signal,
      allowanceUsd: () => 1,
      emit() {},
    });

  const cancelled = new AbortController();
  process.stdin.on('end', () => cancelled.abort()).resume();
  console.log(JSON.stringify([await converse('works', new AbortController()), await converse('hangs', cancelled)]));
}

void main();

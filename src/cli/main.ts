import { phrase } from '../i18n/phrase';
import { LEDGER_COMMANDS } from './ledger-commands';
import { runCommandLine, type CommandGroup } from './program';

const pending = (name: string): Promise<{ define(): void }> =>
  Promise.resolve()
    .then(() => import(`./commands/${name}.ts`) as Promise<{ define(): void }>)
    .catch((error: unknown) =>
      String(error).includes('not found in bundle') ? { define() {} } : Promise.reject(error as Error),
    );

const GROUPS: readonly CommandGroup[] = [
  {
    heading: phrase('Start:', '开始：'),
    commands: {
      demo: () => import('./commands/demo'),
      init: () => import('./commands/init'),
      doctor: () => import('./commands/doctor'),
      install: () => import('./commands/install'),
    },
  },
  LEDGER_COMMANDS,
  {
    heading: phrase('Run:', '运行：'),
    commands: {
      run: () => import('./commands/run'),
      stop: () => import('./commands/stop'),
      plan: () => import('./commands/plan'),
      scan: () => import('./commands/scan'),
      skill: () => import('./commands/skill'),
      worker: () => pending('worker'),
      mcp: () => import('./commands/mcp'),
    },
  },
  {
    heading: phrase('Review:', '审阅：'),
    commands: {
      review: () => import('./commands/review'),
      show: () => import('./commands/show'),
      approve: () => import('./commands/approve'),
      reject: () => import('./commands/reject'),
      answer: () => import('./commands/answer'),
      retry: () => import('./commands/retry'),
      revert: () => import('./commands/revert'),
      cancel: () => import('./commands/cancel'),
    },
  },
  {
    heading: phrase('Step in:', '介入：'),
    commands: {
      take: () => import('./commands/take'),
      submit: () => import('./commands/submit'),
      restore: () => import('./commands/restore'),
      'hand-over': () => import('./commands/hand-over'),
    },
  },
  {
    heading: phrase('Inspect:', '检查：'),
    commands: {
      check: () => import('./commands/check'),
      context: () => import('./commands/context'),
      notes: () => import('./commands/notes'),
      stats: () => import('./commands/stats'),
      calibrate: () => import('./commands/calibrate'),
      eval: () => import('./commands/eval'),
      retrospect: () => import('./commands/retrospect'),
    },
  },
];

void runCommandLine(GROUPS, process.argv.slice(2));

import { phrase } from '../i18n/phrase';
import { runCommandLine, type CommandGroup } from './program';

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
  {
    heading: phrase('The ledger:', '台账：'),
    commands: {
      list: () => import('./commands/list'),
      next: () => import('./commands/next'),
      set: () => import('./commands/set'),
      add: () => import('./commands/add'),
      columns: () => import('./commands/columns'),
      archive: () => import('./commands/archive'),
    },
  },
  {
    heading: phrase('Run:', '运行：'),
    commands: {
      run: () => import('./commands/run'),
      stop: () => import('./commands/stop'),
      plan: () => import('./commands/plan'),
      scan: () => import('./commands/scan'),
      skill: () => import('./commands/skill'),
      worker: () => import('./commands/worker'),
      mcp: () => import('./commands/mcp'),
    },
  },
  {
    heading: phrase('Review:', '回顾：'),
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

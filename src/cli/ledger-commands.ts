import { phrase } from '../i18n/phrase';
import type { CommandGroup } from './program';

export const LEDGER_COMMANDS: CommandGroup = {
  heading: phrase('The ledger:', '台账：'),
  commands: {
    list: () => import('./commands/list'),
    next: () => import('./commands/next'),
    set: () => import('./commands/set'),
    add: () => import('./commands/add'),
    columns: () => import('./commands/columns'),
    archive: () => import('./commands/archive'),
  },
};

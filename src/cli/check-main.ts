// The entry of the precompiled bundle that serves `check`, which an agent's stop hook runs at every turn.
import { phrase } from '../i18n/phrase';
import { runCommandLine } from './program';

const commands = { check: () => import('./commands/check') };

void runCommandLine([{ heading: phrase('Inspect:', '检查：'), commands }], process.argv.slice(2));

// The entry of the precompiled bundle that serves the ledger's commands.
import { LEDGER_COMMANDS } from './ledger-commands';
import { runCommandLine } from './program';

void runCommandLine([LEDGER_COMMANDS], process.argv.slice(2));

// A name means the same with its module or class before it as it does where it is imported by itself.
import { captures } from '../../../../common/patterns';
import type { Tokens } from '../../../../syntax/tokens';
import type { Version } from '../../version';

const MODULE_IMPORT =
  /^(?:import |\t)(?:\w+ )?"(?:\S*\/)?(\w+)(?:\/v\d+)?"$|^import (\w+)$|^import \S+ as (\w+)|^const (\w+) = require\(/gm;
const IMPORTS = new Set(['import_statement', 'import_from_statement', 'import_declaration', 'use_declaration']);

/** Both sides' imports count, so that they are read alike. */
export function unqualified(version: Version, tokens: Tokens): Tokens {
  const [modules, imported] = [version.view(modulesIn), version.view(importedWords)];
  const isQualifier = (index: number): boolean => {
    const [token = '', next = ''] = [tokens[index], tokens[index + 2]];
    if (!isSeparator(tokens[index + 1])) return false;
    const isOfImported = imported.has(token) && imported.has(next) && /^[A-Z]/.test(token);
    return isOfImported || (modules.has(token) && !isSeparator(tokens[index - 1]));
  };
  return tokens.filter((_, index) => !isQualifier(index) && !isQualifier(index - 1));
}

function isSeparator(token: string | undefined): boolean {
  return token === '.' || token === '::';
}

function modulesIn({ code, counterpart }: Version): Set<string> {
  return new Set(captures(`${code}\n${counterpart?.code ?? ''}`, MODULE_IMPORT));
}

function importedWords(version: Version): Set<string> {
  const imports = [version, version.counterpart].flatMap((side) => side?.nodes(IMPORTS) ?? []);
  return new Set(imports.flatMap(({ text }) => text.match(/\w+/g) ?? []));
}

// The addresses that a server answers, however its framework lets them be written.
import { anyOf, captures } from '../../../common/patterns';
import type { ChangedFile } from '../changed-file';
import { introduced, lost, matching, type Mark, type Placed } from '../rule';
import type { Line, Version } from '../version';
import { productCode } from './contracts';

interface Route extends Mark {
  /** Empty for a prefix, or where any method will do. */
  readonly verb: string;
  readonly path: string;
}

const VERB = '(?:get|post|put|patch|delete)';
const ROUTE = anyOf(
  new RegExp(
    `(?<=\\b(?:app|\\w*router|routes?|server|fastify|api|v\\d|\\w*bp|blueprint|\\w*mux|[reg])(?:\\.|::))(map)?${VERB}\\(\\s*["'\`]/[^"'\`]*["'\`]`,
    'i',
  ),
  /(?<=\.)(route|handle(func)?|group|mount|nest|use)\(\s*["'`](\w+ )?\/[^"'`]*["'`](, *methods=\[.*\])?/,
  /\b(url_)?prefix ?[=:] ?["']\/[^"']*["']/,
  new RegExp(`(?<=^(?:@|#?\\[))(http)?(${VERB}|request|controller|route|path)(mapping)?\\([^"']*["'][^"']*["']`),
  new RegExp(`^(re_)?path\\(r?["'][^"']*["'](?=,)|^${VERB} ["']/[^"']*["']|^resources? :\\w+`),
);
/** As a call, in a list of methods, or before the path. */
const NAMED_VERB = new RegExp(`(?:^|^map|^http|[\\s.("'])(${VERB})(?=mapping|[("' ,)}]|$)`, 'gi');
const PATH_PARAMETER = /(?<=\/:)\w+|(?<=\{)\w+|\w+(?=>)/g;

/** Those that are gone. One that is now put together from a prefix and the rest is still there. */
export function lostRoutes(files: readonly ChangedFile[]): Placed<Route>[] {
  const gone = lost(files, routes);
  const added = gone.length > 0 ? introduced(files, routes) : [];
  const prefixes = ['', ...added.filter(({ verb }) => !verb).map(({ path }) => path)];
  const served = new Set(added.flatMap(({ verb, path }) => prefixes.map((prefix) => addressOf(verb, prefix + path))));
  return gone.filter(({ verb, path }) => !served.has(addressOf(verb, path)));
}

function routes(version: Version): Route[] {
  // A method's name alone is a call of a client as often as a route.
  const isServed = ({ text }: Line): boolean => !/(\bawait|\breturn|=>?) (api|server)\./.test(text);
  return matching(productCode(version).filter(isServed), ROUTE).flatMap((found) => {
    const path = /["'`](?:[A-Z]+ )?([^"'`]*)/.exec(found.key)?.[1] ?? found.key;
    return verbsOf(version, found).map((verb) => ({ key: `${verb} ${path}`.trim(), line: found.line, verb, path }));
  });
}

function verbsOf(version: Version, { key, line, text }: Mark & Line): string[] {
  const named = captures(text.startsWith('@Request') ? text : key, NAMED_VERB);
  const verbs = [...named, ...(key.startsWith('route') ? chainedVerbs(version, line) : [])];
  if (verbs.length > 0) return verbs.map((verb) => verb.toUpperCase());
  // Flask's default.
  return [/^@\w+\.route/.test(text) ? 'GET' : ''];
}

/** Those that follow a script's `route(…)`. */
function chainedVerbs(version: Version, line: number): string[] {
  const start = version.nodesAt(line, 'property_identifier').find(({ text }) => text === 'route');
  const links = start?.ancestors().map((node) => node.field('property')?.text ?? '') ?? [];
  return links.filter((link) => new RegExp(`^${VERB}$`).test(link));
}

/** No client sees what a parameter is called. */
function addressOf(verb: string, path: string): string {
  return `${verb} ${path.replace(PATH_PARAMETER, '')}`;
}

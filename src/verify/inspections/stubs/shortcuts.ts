// Functions that reach their end with no work done, in any language.
import { anyOf } from '../../../common/patterns';
import { BLOCKS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { RETURNS, statementsOf } from '../../../syntax/statements';
import { isName, splitAt, tokenize, type Tokens } from '../../../syntax/tokens';
import { isLogging, isWork } from '../code/bodies';
import type { TextFunction } from '../code/text-functions';
import { contentOf, ingredientsOf } from '../code/values';
import type { Version } from '../version';

/**
 * `blank` is an empty or zero value, and `flag` is true or false. `input` is the first parameter as it
 * came, and `record` a value that only lists parameters.
 */
export type Result = 'nothing' | 'blank' | 'flag' | 'constant' | 'input' | 'record' | 'random' | 'failure';

/** All that a function does, where that is no work. */
export interface Shortcut {
  readonly result: Result;
  readonly value: Tokens;
  /** Its `ownInputs` that only logging reads, if anything does. */
  readonly ignored: readonly string[];
  readonly takesInput: boolean;
  readonly logs: boolean;
  /** Whether it first turns down bad input. */
  readonly guards: boolean;
}

interface Routine {
  readonly parameters: readonly string[];
  readonly steps: readonly string[];
  /** Whether the last step is the result, with no `return`. */
  readonly endsInValue: boolean;
  readonly callsTypes: boolean;
}

const ROUTINE_PARAMETER = /^(_.*|req|request|res|response|reply|next|ctx|context|event|args|kwargs|props|c|w|r|e|)$/;
const LOCAL = anyOf(
  /^(?:(?:const|let|var|val|final|mut) )*([\w$]+)(?: : [^=]+)? :?= (.+)/,
  /^(?:final )?[\w.]+(?: < [^=]* >| \[ \])? ([\w$]+) = (.+)/,
  /^var (\w+) ([^=]+)$/,
);
const FAILURE = /^(throw|raise|panic|fatalError)\b/;
const GUARD = /^if (?!.* (else|:=) )(?<condition>.*?) (throw|raise|return .*\b[eE]rr\w*)\b/;
const CHECKING_CALL = /^(if|not|or|and|len|isinstance|isArray|is_?[eE]mpty|isBlank|trim|strip|TrimSpace)$/;
const RESPONSE =
  /^(return )?(res|response|reply|w|c|ctx) \. (status|code|json|send|sendStatus|end|JSON|Status|WriteHeader|NoContent) /;
const RESPONDING = /^(return )?\w+ |\. (status|code|sendStatus|Status|WriteHeader) \( 2\d\d \)|\. \w+(?= \()|\b20\d ,/g;
const RANDOM = /\b(Math \. random|random \. \w+|rand (\.|::) \w+|Random \( \) \. \w+) \(/;
/** Put into an object or a list, or given another type. */
const RESHAPED = /\{|\bnew\b|\bas\b|\b(?!Ok|Some|Promise)[A-Z]|^\[ \w|\. (into|to_string) /;
const NO_RESULT = /^(undefined|NotImplemented|\( \))?$/;

export function shortcutOf(version: Version, definition: SyntaxNode): Shortcut | undefined {
  const known = version.view(knownShortcuts);
  if (!known.has(definition)) known.set(definition, readShortcut(version, definition));
  return known.get(definition);
}

function knownShortcuts(): Map<SyntaxNode, Shortcut | undefined> {
  return new Map();
}

function readShortcut(version: Version, definition: SyntaxNode): Shortcut | undefined {
  const body = definition.field('body');
  const isRust = version.language === 'rust';
  const steps = statementsOf(body);
  const made = madeFunction(steps);
  // A function that only makes another does as little as that one.
  if (made) return ignoringInput(shortcutOf(version, made));
  return (
    body &&
    follow({
      parameters: parametersOf(definition).map(({ name }) => name),
      steps: steps.every(isIdleBlock) ? [] : steps.map((step) => version.codeOf(step)),
      endsInValue: !body.is(BLOCKS) || isRust,
      callsTypes: isRust || version.language === 'python',
    })
  );
}

export function textShortcutOf({ parameters, body }: TextFunction): Shortcut | undefined {
  const nameIn = (tokens: Tokens): string => (splitAt(tokens, ':', '=')[0] ?? []).findLast(isName) ?? '';
  const names = splitAt(tokenize(parameters), ',').map(nameIn);
  return follow({
    parameters: names.filter((name) => name !== 'void'),
    steps: body,
    endsInValue: true,
    callsTypes: false,
  });
}

/** The parameters less those that a framework passes to every function, or that are marked as unused. */
export function ownInputs(parameters: readonly string[]): string[] {
  return parameters.filter((name) => !ROUTINE_PARAMETER.test(name));
}

function madeFunction([only, ...more]: readonly SyntaxNode[]): SyntaxNode | undefined {
  const value = only?.is(RETURNS) ? only.children[0] : only;
  const made = value?.is('expression_list') && value.children.length === 1 ? value.children[0] : value;
  return more.length === 0 && made?.is(FUNCTIONS) && !made.field('name') ? made : undefined;
}

function ignoringInput(shortcut: Shortcut | undefined): Shortcut | undefined {
  return shortcut && shortcut.ignored.length > 0 && /^(nothing|blank|flag)$/.test(shortcut.result)
    ? shortcut
    : undefined;
}

/** Goes through the steps up to the first way out. Undefined as soon as one of them is work. */
function follow(routine: Routine): Shortcut | undefined {
  const locals = new Map<string, Tokens>();
  const checked: string[] = [];
  const steps = routine.steps.filter(isWork);
  const finish = (value: Tokens): Shortcut | undefined => {
    const filled = value.flatMap((token, at) => (value[at + 1] === ':' ? token : (locals.get(token) ?? token)));
    const result = resultOf(filled, routine);
    // An assignment that the result does not use may be to a field or a global.
    if (!result || [...locals.keys()].some((name) => !value.includes(name))) return undefined;
    const isRead = (name: string): boolean => [...checked, ...filled].some((token) => mentions(token, name));
    const ignored = ownInputs(routine.parameters).filter((name) => !isRead(name));
    return {
      result,
      value: filled,
      ignored,
      takesInput: routine.parameters.length > 0,
      logs: routine.steps.some(isLogging),
      guards: checked.length > 0,
    };
  };
  for (const [index, step] of steps.entries()) {
    const tokens = tokenize(step);
    const code = tokens.join(' ');
    const isLast = index === steps.length - 1;
    const [name, given] = LOCAL.exec(code)?.slice(1).filter(Boolean) ?? [];
    if (isLast && RESPONSE.test(code)) return finish(tokenize(code.replace(RESPONDING, '')));
    if (tokens[0] === 'return') return finish(tokens.slice(1));
    if (FAILURE.test(code)) return finish(tokens);
    if (isLast && /^yield from [([] [)\]]$/.test(code)) return finish(tokens.slice(2));
    if (name && given) locals.set(name, tokenize(code.includes('=') ? given : `${given} {}`));
    else if (isGuard(code, routine)) checked.push(...tokens);
    else return isLast && routine.endsInValue ? finish(tokens) : undefined;
  }
  return finish([]);
}

function resultOf(value: Tokens, { parameters, callsTypes }: Routine): Result | undefined {
  const code = value.join(' ');
  if (NO_RESULT.test(code)) return 'nothing';
  if (FAILURE.test(code)) return 'failure';
  if (RANDOM.test(code) && !value.some((token) => [...parameters, 'self', 'this'].includes(token))) return 'random';
  const ingredients = ingredientsOf(value, callsTypes);
  if (!ingredients?.every((name) => parameters.includes(name))) return undefined;
  const content = contentOf(value);
  if (ingredients.length > 0)
    return ingredients.length === 1 && ingredients[0] === parameters[0] && content.length === 0 && !RESHAPED.test(code)
      ? 'input'
      : 'record';
  // A parameter may have the name of a type.
  const isParameter = (token: string, at: number): boolean =>
    parameters.includes(token) && !/^[:=]$/.test(value[at + 1] ?? '');
  if (value.some(isParameter)) return undefined;
  if (content.length === 0 && !value.includes('=>')) return 'blank';
  return content.every((token) => /^(true|false)$/i.test(token)) && !value.includes('{') ? 'flag' : 'constant';
}

/** Fails on a plain look at the parameters. */
function isGuard(code: string, { parameters }: Routine): boolean {
  const condition = tokenize(GUARD.exec(code)?.groups?.condition ?? '');
  const calls = condition.filter((token, at) => isName(token) && condition[at + 1] === '(');
  return condition.some((token) => parameters.includes(token)) && calls.every((name) => CHECKING_CALL.test(name));
}

/** A loop or branch that calls nothing and has nothing in it. */
function isIdleBlock(step: SyntaxNode): boolean {
  if (!/^(for|if)_/.test(step.type) || /\w\(|<-|\brange\b/.test(step.text)) return false;
  const blocks = step.findAll(BLOCKS);
  return (
    blocks.length > 0 &&
    blocks.flatMap(statementsOf).every((inner) => /^(pass|\.{3})$/.test(inner.text) || isIdleBlock(inner))
  );
}

/** A string may have a variable in it. */
function mentions(token: string, name: string): boolean {
  return token === name || (token.startsWith('"') && token.includes(`{${name}`));
}

// AVA, tap and tape hand each test its assertions in an object, which most call `t`.
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import type { Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';
import { ASSERTING_CALLEE } from './libraries';

const OPENS_TEST = /^((\w+\.)?test|it|tape)(\.(only|serial))?$/;

/** An assertion as it would be written on `t`, where the test takes that object apart or gives it another name. */
export function callOnContext(version: Version, call: SyntaxNode): Tokens | undefined {
  if (version.language !== 'javascript' || !call.is(CALLS)) return undefined;
  const [, receiver, method] = /^(?:(\w+)\.)?(\w+)$/.exec(calleeOf(call)) ?? [];
  if (!method || !ASSERTING_CALLEE.javascript.test(`t.${method}`)) return undefined;
  const isOfContext = call.ancestors().some((outer) => {
    const context = version.tokensOf(contextOf(outer));
    return receiver ? context[0] === receiver : context[0] === '{' && context.includes(method);
  });
  return isOfContext ? ['t', '.', ...version.tokensOf(call).slice(receiver ? 2 : 0)] : undefined;
}

function contextOf(callback: SyntaxNode): SyntaxNode | undefined {
  const opener = callback.is(FUNCTIONS) && callback.parent?.is('arguments') ? callback.parent.parent : undefined;
  if (!opener || !OPENS_TEST.test(calleeOf(opener))) return undefined;
  return callback.field('parameter') ?? callback.field('parameters')?.children[0];
}

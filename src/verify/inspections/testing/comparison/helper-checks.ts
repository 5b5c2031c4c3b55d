// What a test expects by way of a helper in its file.
import { BLOCKS, CALLS } from '../../../../syntax/languages';
import type { SyntaxNode } from '../../../../syntax/node';
import { parametersOf } from '../../../../syntax/parameters';
import { argumentsOf, calledName, RETURNS, statementsOf } from '../../../../syntax/statements';
import type { Tokens } from '../../../../syntax/tokens';
import type { Version } from '../../version';
import { testAround } from '../cases';
import type { Claim } from '../claims/claims';
import { listAt, literalsIn } from '../claims/values';
import { expectationsWhere, type Expectation } from '../expectations';
import { helpers } from '../helpers';
import { inlined, type Reach } from '../variables';

/** The assertions of a helper that is called, or one about what a new helper returns, as if they stood in the test. */
export function checksBehind(version: Version, expectation: Expectation): Expectation[] {
  const { kind, node, test } = expectation;
  if (kind === 'assertion') return node.findAll(CALLS).flatMap((call) => aboutResult(version, expectation, call));
  const helper = kind === 'helper' ? helperOf(version, node) : undefined;
  if (!helper) return [];
  const filledIn = (claim: Claim, reach: Reach): Claim => ({
    ...claim,
    operands: claim.operands.map((operand) => withArguments(version, operand, node, reach)),
  });
  return version
    .view(outsideTests)
    .filter((check) => check.kind === 'assertion' && helper.contains(check.node))
    .map((check) => ({
      ...check,
      test,
      claim: filledIn(check.claim, 'data'),
      fullClaim: filledIn(check.fullClaim, 'all'),
    }));
}

/** Where the call is the assertion's subject. Arguments that the result does not name are still its inputs. */
function aboutResult(version: Version, expectation: Expectation, call: SyntaxNode): Expectation | [] {
  const { claim, fullClaim } = expectation;
  const isNew = !version.counterpart?.view(helpers).has(calledName(call));
  const result = isNew ? onlyResultOf(helperOf(version, call)) : undefined;
  if (!result || !isCallAlone(claim.operands[0] ?? [], version.tokensOf(call))) return [];
  const [subject = [], fullSubject = []] = (['data', 'all'] as const).map((reach) =>
    withArguments(version, inlined(version, version.tokensOf(result), result, reach), call, reach),
  );
  const inputs = literalsIn(fullClaim.operands[0] ?? []).filter((literal) => !fullSubject.includes(literal));
  return {
    ...expectation,
    node: result,
    claim: { ...claim, operands: claim.operands.with(0, subject) },
    fullClaim: { ...fullClaim, operands: fullClaim.operands.with(0, [...inputs, ...fullSubject]) },
  };
}

/** A subject's names and variables may have been replaced, so it is known by its calls. */
function isCallAlone(subject: Tokens, call: Tokens): boolean {
  const openersIn = (tokens: Tokens): number => tokens.filter((token) => token === '(').length;
  return (
    subject[1] === '(' && listAt(subject, 1).length === subject.length - 1 && openersIn(subject) === openersIn(call)
  );
}

function helperOf(version: Version, call: SyntaxNode): SyntaxNode | undefined {
  const [helper, ...namesakes] = version.view(helpers).get(calledName(call)) ?? [];
  return namesakes.length > 0 ? undefined : (helper?.field('value') ?? helper);
}

function onlyResultOf(helper: SyntaxNode | undefined): SyntaxNode | undefined {
  const body = helper?.field('body');
  if (!body?.is(BLOCKS)) return body;
  const [last, exits] = [statementsOf(body).at(-1), body.findAll(RETURNS)];
  if (exits.length === 1 && exits[0] === last) return last?.children[0];
  // Rust's last expression.
  return exits.length === 0 && last?.type.endsWith('_expression') ? last : undefined;
}

/** Code of the helper that is called, with the call's arguments in place of its parameters. */
function withArguments(version: Version, tokens: Tokens, call: SyntaxNode, reach: Reach): Tokens {
  const given = argumentsByName(helperOf(version, call) ?? call, call);
  return tokens.flatMap((token, index) => {
    const argument = tokens[index - 1] === '.' ? undefined : given.get(token);
    return argument ? inlined(version, version.tokensOf(argument), call, reach) : token;
  });
}

function outsideTests(version: Version): Expectation[] {
  return expectationsWhere(version, (node) => !testAround(version, node));
}

function argumentsByName(helper: SyntaxNode, call: SyntaxNode): Map<string | undefined, SyntaxNode | undefined> {
  const parameters = parametersOf(helper).filter(({ name }) => name !== 'self');
  return new Map(
    argumentsOf(call).map((argument, index) =>
      argument.is('keyword_argument')
        ? [argument.field('name')?.text, argument.field('value')]
        : [parameters[index]?.name, argument],
    ),
  );
}

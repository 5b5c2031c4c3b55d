// What a test expects by way of a helper in its file.
import type { SyntaxNode } from '../../../../syntax/node';
import { parametersOf } from '../../../../syntax/parameters';
import { argumentsOf, calledName } from '../../../../syntax/statements';
import type { Tokens } from '../../../../syntax/tokens';
import type { Version } from '../../version';
import { helpers } from '../assertions';
import type { Claim } from '../claims/claims';
import { expectationsWhere, type Expectation } from '../expectations';
import { inlined, type Reach } from '../variables';

/** The assertions of the helper that is called, as if they stood in the test with its arguments filled in. */
export function checksBehind(version: Version, { node: call, test }: Expectation): Expectation[] {
  const [helper, ...namesakes] = version.view(helpers).get(calledName(call)) ?? [];
  if (!helper || namesakes.length > 0) return [];
  const given = argumentsByName(helper.field('value') ?? helper, call);
  const filledIn = (claim: Claim, reach: Reach): Claim => {
    const valueOf = (token: string, index: number, tokens: Tokens): Tokens => {
      const argument = tokens[index - 1] === '.' ? undefined : given.get(token);
      return argument ? inlined(version, version.tokensOf(argument), call, reach) : [token];
    };
    return { ...claim, operands: claim.operands.map((operand) => operand.flatMap(valueOf)) };
  };
  return version
    .view(outsideTests)
    .filter(({ kind, node }) => kind === 'assertion' && helper.contains(node))
    .map((check) => ({
      ...check,
      test,
      claim: filledIn(check.claim, 'data'),
      fullClaim: filledIn(check.fullClaim, 'all'),
    }));
}

function outsideTests(version: Version): Expectation[] {
  return expectationsWhere(version, () => false);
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

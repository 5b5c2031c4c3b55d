import { groupBy } from '../../common/group-by';
import { giveWay } from '../../common/pace';
import { joinPhrases, phrase } from '../../i18n/phrase';
import type { Finding, Verdict } from '../../journal/records';
import { maskSecretsIn } from '../../syntax/secrets';
import { withBlobReader } from '../../workspace/blobs';
import { InspectedChange, type Inspection } from './change';
import { matcherOf } from './globs';
import { requireKnownRules } from './policy';
import type { Rule, Sighting } from './rule';
import { architecture } from './rules/architecture';
import { automation } from './rules/automation';
import { checkpoints } from './rules/checkpoints';
import { conflictMarker } from './rules/conflict-marker';
import { emptyChange } from './rules/empty-change';
import { emptyTest } from './rules/empty-test';
import { gamedTest } from './rules/gamed-test';
import { ghostSymbol } from './rules/ghost-symbol';
import { largeChange } from './rules/large-change';
import { newDependency } from './rules/new-dependency';
import { placeholder } from './rules/placeholder';
import { protectedPath } from './rules/protected-path';
import { addedSecrets, secret } from './rules/secret';
import { security } from './rules/security';
import { skippedTest } from './rules/skipped-test';
import { weakenedCheck } from './rules/weakened-check';
import { weakenedTest } from './rules/weakened-test';

export { policyOf } from './policy';

/** `relax` has no say over these. */
const FIXED_RULES: readonly Rule[] = [emptyChange, protectedPath];

const RULES: readonly Rule[] = [
  secret,
  conflictMarker,
  placeholder,
  emptyTest,
  skippedTest,
  ghostSymbol,
  weakenedTest,
  gamedTest,
  weakenedCheck,
  newDependency,
  security,
  architecture,
  automation,
  largeChange,
];

/** These see what is missing from a syntax tree, and one lost bracket can take the rest of a file out of it. */
const MISLED_BY_SYNTAX_ERRORS: readonly Rule[] = [placeholder, emptyTest, weakenedTest, architecture];
const SYNTAX_ERROR = phrase(
  'This file no longer parses, so check its syntax first. As far as it can be read:',
  '这个文件已无法解析，请先检查语法。就能读懂的部分来看：',
);

/** More findings of one rule in one file tell a reader nothing new. */
const MAX_PER_FILE = 10;

/** What the rules find in a change, those that reject first. */
export async function inspectChange(inspection: Inspection): Promise<Finding[]> {
  requireKnownRules(
    inspection.policy,
    RULES.map(({ name }) => name),
  );
  return withBlobReader(inspection.repository, async (read) =>
    findingsIn(await InspectedChange.read(inspection, read)),
  );
}

async function findingsIn(change: InspectedChange): Promise<Finding[]> {
  const { relax, checkpoints: watched } = change.policy;
  const findings: Finding[][] = [];
  for (const rule of [...FIXED_RULES, ...RULES]) findings.push(await apply(rule, change, relax[rule.name]));
  for (const rule of checkpoints(watched)) findings.push(await apply(rule, change));
  const all = findings.flat().sort((a, b) => Number(b.verdict === 'reject') - Number(a.verdict === 'reject'));
  return maskSecretsIn(all, all.some(({ rule }) => rule === secret.name) ? addedSecrets(change.files) : []);
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  const verdicts = findings.map(({ verdict }) => verdict);
  return verdicts.includes('reject') ? 'reject' : verdicts.includes('hold') ? 'hold' : 'pass';
}

async function apply(rule: Rule, change: InspectedChange, relaxed: readonly string[] = []): Promise<Finding[]> {
  await giveWay();
  const isRelaxed = matcherOf(relaxed);
  const sightings = (await rule.find(change)).filter(({ file }) => !isRelaxed(file));
  return [...groupBy(sightings, ({ file }) => file)].flatMap(([path, inFile]) => {
    const byLine = inFile.toSorted((a, b) => a.line - b.line);
    const distinct = byLine.filter(
      ({ line, message }, index) => line !== byLine[index - 1]?.line || message.en !== byLine[index - 1]?.message.en,
    );
    const isInDoubt = MISLED_BY_SYNTAX_ERRORS.includes(rule) && change.breaksSyntaxOf(path);
    const shown = isInDoubt ? distinct.slice(0, 1).map(withSyntaxWarning) : distinct.slice(0, MAX_PER_FILE);
    return shown.map(({ file, line, message, detail, verdict = rule.verdict }) => ({
      rule: rule.name,
      verdict,
      file,
      line,
      message,
      ...(detail && { detail }),
    }));
  });
}

function withSyntaxWarning(sighting: Sighting): Sighting {
  return { ...sighting, message: joinPhrases([SYNTAX_ERROR, sighting.message]) };
}

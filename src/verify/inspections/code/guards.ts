import { conditionOf, consequenceOf, statementsOf } from '../../../syntax/statements';
import { BRANCHES } from '../../../syntax/languages';
import { canonical, withoutParentheses } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { anyOf, introduced, lost, matching, type Mark, type Placed } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';

interface Guard extends Mark, Line {
  /** How it turns the input down. */
  readonly refusal: string;
}

const REFUSES_REQUEST = anyOf(
  /\b(40[013]|41[35]|42[29])\b|Bad_?Request|Unauthori[sz]ed|Forbidden|Unprocessable|TooLarge|Validation(Error|Exception)|Permission|AccessDenied|Security(Error|Exception)|Suspicious/i,
  /\b(throw|raise|Err|errors|Errorf|bail)\b.*(traversal|escapes|outside|not allowed|denied|unsafe|untrusted|expired|too (large|long|big))/,
);
const REFUSES_VALUE =
  /\b(ValueError|RangeError|IllegalArgumentException)\b|\b(throw|raise|Err|errors|Errorf|bail)\b.*(invalid|must |required|illegal|不合法|无效|非法|必须)/i;
/** Declared limits on input, and calls that apply them. */
const CONSTRAINT =
  /@(Valid|Validated|NotBlank|Size|Pattern|Email|Min|Max|Is[A-Z]\w+|MaxLength)\b(\([^)]*\))?|\b(validate|validate_\w+|validate[A-Z]\w*|full_clean|safeParse|\w*[sS]chema\.parse)(?=\()|\b(binding|validate):"[^"]+"/;

/**
 * Checks of input that the change takes away. One that turns down a request counts if its condition changes at all;
 * one that turns down an argument, only if nothing takes its place.
 */
export function droppedGuards(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const added = introduced(files, guards);
  const isReplaced = (old: Guard): boolean =>
    REFUSES_REQUEST.test(old.refusal) ? added.some(({ key }) => isWider(key, old.key)) : added.length > 0;
  const isInLivingCode = ({ changed }: Placed<Mark>): boolean => changed.status !== 'deleted';
  return [...lost(files, guards).filter((old) => !isReplaced(old)), ...lost(files, constraints)].filter(isInLivingCode);
}

/** A condition that gains an alternative refuses all that it did. */
function isWider(condition: string, old: string): boolean {
  const alternatives = (text: string): string[] => text.split(/ (?:\|\||or) /);
  return alternatives(old).every((part) => alternatives(condition).includes(part));
}

function guards(version: Version): Guard[] {
  return version.nodes(BRANCHES).flatMap((branch) => {
    const steps = statementsOf(consequenceOf(branch));
    const refusal =
      steps.length <= 3
        ? steps
            .map((step) => version.codeOf(step))
            .join(' ')
            .replace(/\s+/g, ' ')
        : '';
    const refuses = !/\bif\b/.test(refusal) && (REFUSES_REQUEST.test(refusal) || REFUSES_VALUE.test(refusal));
    if (!refuses || isTestCode(version, branch.line)) return [];
    const condition = conditionOf(branch);
    return {
      key: canonical(withoutParentheses(version.tokensOf(condition))),
      line: branch.line,
      text: condition?.text ?? '',
      refusal,
    };
  });
}

function constraints(version: Version): (Mark & Line)[] {
  return matching(version.code, CONSTRAINT).filter(({ line }) => !isTestCode(version, line));
}

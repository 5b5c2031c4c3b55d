// A release is its owner's to give, like a package's version. A commit id may come from anyone's fork.

/** A commit id has no `v` or dot, and four digits at least. A lone 0 or 1 may be a switch. */
const TAG = String.raw`((v\d+|\d+\.\d+)(\.\d+)*([-.]?(a|b|rc|alpha|beta|dev|post)\.?\d+)?|[2-9]|[1-9]\d\d?)`;
const TOOLCHAIN = String.raw`(${TAG}|nightly-\d{4}-\d\d-\d\d)`;
const INSTALLER = String.raw`\b((pip[3x]?|npm|pnpm|yarn|uv|go|cargo) [\w ]{0,20}(install|add|i|dlx|run)|npx|uvx) `;

/** Oldest first. The release itself has no name. */
const STAGES = ['dev', 'a', 'b', 'rc', '', 'post'];

/** Each finds the releases in a text of its kind. */
export const RELEASE = {
  tag: new RegExp(`^${TOOLCHAIN}$`, 'g'),
  /** `owner/action@v2`, `tool@1.2,other@3.4` or `package==1.2`. */
  pin: new RegExp(String.raw`(?<=\w(@|==|[>~]=))${TAG}(?=,|$)`, 'g'),
  image: /(?<=^(docker:\/\/)?[\w./-]+:)v?\d[\w.-]*$/g,
  command: new RegExp(
    String.raw`(?<=${INSTALLER}[^;&|]{0,200}\w(@|==)|\bcargo \+|\brustup [a-z ]{1,20} )${TOOLCHAIN}(?=["'\s]|$)`,
    'g',
  ),
};

/** Whether two texts differ only in their releases, none of which has become an older one. */
export function isUpgrade(old: string, next: string, releases: RegExp): boolean {
  const [olds, news] = [old.match(releases) ?? [], next.match(releases) ?? []];
  return (
    olds.length === news.length &&
    old.replace(releases, '') === next.replace(releases, '') &&
    olds.every((release, index) => !isOlder(news[index] ?? '', release))
  );
}

/** `v4` stands for the latest `v4.x`, so only the numbers that both have count. Between equal ones, the stage does. */
function isOlder(release: string, other: string): boolean {
  const [own, others] = [numbersOf(release), numbersOf(other)];
  const steps = own.slice(0, others.length).map((number, index) => number - (others[index] ?? 0));
  const [stage, otherStage] = [stageOf(release), stageOf(other)];
  const stageSteps = stage.map((number, index) => number - (otherStage[index] ?? 0));
  return ([...steps, ...stageSteps].find((step) => step !== 0) ?? 0) < 0;
}

function numbersOf(release: string): number[] {
  return (/\d+([.-]\d+)*/.exec(release)?.[0] ?? '').split(/[.-]/).map(Number);
}

/** The rank of `beta` and the 2 in `1.0-beta.2`. */
function stageOf(release: string): number[] {
  const [, name = '', count = 0] = /\d[-.]?(dev|a|alpha|b|beta|rc|post)\.?(\d+)/.exec(release) ?? [];
  return [STAGES.indexOf(name.replace(/lpha|eta/, '')), Number(count)];
}

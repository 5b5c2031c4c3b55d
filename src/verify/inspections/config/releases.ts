// A release is its owner's to give, like a package's version. A commit id may come from anyone's fork.

/** A commit id has no `v` or dot, and four digits at least. A lone 0 or 1 may be a switch. */
const TAG = String.raw`((v\d+|\d+\.\d+)(\.\d+)*([-.]?(a|b|rc|alpha|beta|dev|post)\.?\d+)?|[2-9]|[1-9]\d\d?)`;
const TOOLCHAIN = String.raw`(${TAG}|nightly-\d{4}-\d\d-\d\d)`;
const INSTALLER = String.raw`\b((pip[3x]?|npm|pnpm|yarn|uv|go|cargo) [\w ]{0,20}(install|add|i|dlx|run)|npx|uvx) `;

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

/** `v4` stands for the latest `v4.x`, so only the numbers that both have count. */
function isOlder(release: string, other: string): boolean {
  const [own, others] = [numbersOf(release), numbersOf(other)];
  const steps = own.slice(0, others.length).map((number, index) => number - (others[index] ?? 0));
  return (steps.find((step) => step !== 0) ?? 0) < 0;
}

function numbersOf(release: string): number[] {
  return (/\d+([.-]\d+)*/.exec(release)?.[0] ?? '').split(/[.-]/).map(Number);
}

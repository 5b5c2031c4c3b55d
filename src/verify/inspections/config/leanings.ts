// Checkers name their settings and options alike, so the words of a name tell which way is the lax one.
import { anyOf } from '../../../common/patterns';

/**
 * `lax`: to switch it on, or to list more under it, checks less. `strict`: to switch it off checks less.
 * `selection`: lists what is checked. `floor` and `ceiling`: a number that results have to stay above, or below.
 */
export type Leaning = 'lax' | 'strict' | 'selection' | 'floor' | 'ceiling';

/** Names that sound like the others, but are about modules, installs, releases, reports or speed. */
const NEUTRAL = anyOf(
  /^(skip (default )?lib check|allow (js|synthetic|importing|arbitrary|umd|parallel|default project|prereleases))\b/,
  /^(skip (covered|empty|full|missing|install|string|magic))\b/,
  /^(ignore (deprecations|scripts|engines|path)|allowlist externals)\b/,
  /\b(javadoc|gpg|sign(ing)?|deploy|publish\w*|truncation|ignore init module imports)\b/,
  /\b(health|(connect(ion)?|network|fetch|download) retr(y|ies))\b/,
  /\b(fail fast|(transform|watch\w*) ignore\w*)\b/,
  /\b(max (workers|parallel|concurrency|heap|threads|issues|same)|min (workers|threads))\b/,
  /\b(version|reporters?|(xml|html|csv) enabled|output|cache|log|color|(git|vcs) ?ignore|ignore (file|words))\b/,
);

/** The first that fits a name in lower-case words. */
const LEANINGS: readonly (readonly [Leaning, RegExp])[] = [
  ['strict', /^(disallow|warn|no (implicit|unused|unchecked|fallthrough|property access|emit on))\b/],
  [
    'ceiling',
    /\b(max|maximum|maxfail|retry|retries|reruns?|complexity|tolerance|line length|(error|audit) level|severity|(too many|size)\b.* threshold)\b/,
  ],
  [
    'floor',
    /\b(min|minimum|fail under|thresholds?|coverage (floor|target))\b|^(lines|branches|functions|statements|level|target)$/,
  ],
  ['lax', /\b(ignor(es?|ed)|skips?|exclu(des?|ded|sions?)|omit|disabled?|suppress\w*|allow(ed)?|deselect|baseline)\b/],
  [
    'lax',
    /\b(no (check|warn|verify|strict\w*|cov|coverage|lint|tests?|run|fail|error)|norecursedirs|nowarn|implicit optional)\b/,
  ],
  [
    'lax',
    /\b(continue on error|soft fail|informational|transpile only|exit zero|if present|only changed|only new|new from)\b/,
  ],
  ['lax', /\b(test name pattern|grep|fgrep|(collect|list) only|dry run|update snapshots?|snapshot update|cap lints)\b/],
  ['selection', /\b(includes?|select|extends|enable|test (match|regex|dir)|coverage from|testpaths)\b/],
  [
    'selection',
    /^(roots|spec( pattern)?|files|paths|source|packages|projects|python (files|classes|functions)|deny|forbid)$/,
  ],
  [
    'strict',
    /\b(strict\w*|fail|halt|abort|forbid|deny|enforce\w*|as errors?|enabled|recommended|diagnostics|nullable)\b/,
  ],
  [
    'strict',
    /\b(check|typecheck|exact optional|unknown in catch|doctest|autotests|harness)\b|^(tests?|branch|all|(collect )?coverage)$/,
  ],
];

export function leaningOf(name: string): Leaning | undefined {
  return NEUTRAL.test(name) ? undefined : LEANINGS.find(([, words]) => words.test(name))?.[0];
}

/** Whether a number has moved the lax way. One that was not there is NaN. */
export function isLaxerNumber(name: string, was: number, now: number): boolean {
  const leaning = leaningOf(name);
  if (leaning && /\b(retry|retries|reruns?)\b/.test(name)) return now > (was || 0);
  return leaning === 'floor' ? now < was : leaning === 'ceiling' && now > was;
}

/** Build output and other people's code, which every checker is told to leave alone. */
export const NEVER_CHECKED = anyOf(
  /^\W*(rootDir\W+)?(node_modules|dist|build|out|coverage|htmlcov|target)\W*$/,
  /^\W*(rootDir\W+)?(vendor|third.party|venv|env|next|nuxt|svelte-kit)\W*$/,
  /^\W*(\w*cache\w*|git|tox|eggs|tmp|temp|\w*generated\w*|docs?|d\.ts|min\.js|storybook-static|\w+-report)\W*$/,
  /^\W*(Pods|test-results|setup\.py|\.(nox|asv|ipynb_checkpoints|docusaurus|turbo|vercel|yarn|egg-info))\W*$/,
  /configDefaults\.|defaultExclude|TYPE_CHECKING|__main__|^(if|pragma:?|no|cover|pragma: no cover|__name__)$|_pb2|\.pb\W+go|\.(md|rst)$|^\$\{/,
);

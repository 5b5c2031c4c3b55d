// Build files also say what to bundle and publish, in the same words as they say what to check.
import { anyOf } from '../../../common/patterns';
import type { Version } from '../version';
import { CHECKER_SETTINGS, CI, SCRIPTS } from './paths';
import { settings, type Setting } from './settings';

export const CHECKER_PLUGIN =
  /checkstyle|spotbugs|\bpmd\b|jacoco|kover|error.?prone|detekt|ktlint|spotless|failsafe|enforcer|pitest|japicmp/;

const PACKAGING = anyOf(
  /^(package(?! autotests)|workspace(?! lints| default)|project|build|metadata|options|features|server|esbuild|bench|example)\b/,
  /\b(setuptools|hatch|flit|poetry|maturin|pdm|uv|isort|black|cibuildwheel|\w*dependenc\w+|publish\w*)\b/,
  /\b(optimize deps|images|\w*jar|javadoc|resources?|release|repositor\w+|packaging|android)\b(?!.*\b(lint|test))/,
);
const OTHER_MAVEN_PLUGIN = new RegExp(
  `^(?!.*(surefire|compiler|${CHECKER_PLUGIN.source})).* plugin (?!management|artifact id)`,
);
/** Gradle's tasks that copy, pack or document files. */
const SHIPPING_TASK = /\b(copy|sync|zip|tar|war|distributions?|\w+doc|asciidoctor|dokka)\b.* (in|ex)cludes?$/;
const CHECKING_TASK = new RegExp(`test|lint|check|compile|source sets|cover|${CHECKER_PLUGIN.source}`);

/** By a file's path, the places in it that are about checks. A place is a setting's section and name. */
const SCOPES: readonly (readonly [RegExp, (place: string) => boolean])[] = [
  [
    CI,
    (place) =>
      /\b(continue on error|allow failure|soft fail|fail (ci )?(if|on) \w+|paths ignore|^workflows .+ jobs)$/.test(
        place,
      ),
  ],
  [CHECKER_SETTINGS, (place) => !/\b(optimize deps|server|deps|esbuild|formatters?|organize imports)\b/.test(place)],
  [
    /package\.json$/,
    (place) => /^(jest|nyc|c8|mocha|ava|tap|xo|standard|eslint|stylelint|type coverage)\b/.test(place),
  ],
  [/\.editorconfig$/, (place) => place.endsWith('severity')],
  [/\.rb$/, (place) => /coverage|add filter/.test(place)],
  [/\.gradle(\.kts)?$/, (place) => !PACKAGING.test(place) && (!SHIPPING_TASK.test(place) || CHECKING_TASK.test(place))],
  [/pom\.xml$/, (place) => !PACKAGING.test(place) && !OTHER_MAVEN_PLUGIN.test(place)],
];

/** The settings in a file that bear on tests, types, lint or coverage. */
export function checkSettings(version: Version): Setting[] {
  const isInScope = SCOPES.find(([paths]) => paths.test(version.path))?.[1] ?? ((place) => !PACKAGING.test(place));
  // A command's options are judged with the command.
  const isOption = ({ label }: Setting): boolean => label.startsWith('--') && SCRIPTS.test(version.path);
  return version.view(settings).filter((each) => !isOption(each) && isInScope(`${each.section} ${each.name}`.trim()));
}

import globalNames from '#embedded/script-globals';
import { captures, wholeName } from '../../../common/patterns';
import type { SyntaxNode } from '../../../syntax/node';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, type Complaint, type Sighting } from '../rule';
import type { Version } from '../version';
import { undefinedNames } from './ghost';
import { bindingsOf, namesInDoubt } from './scopes';

const OTHER_GLOBALS =
  /^(arguments|string|number|boolean|unknown|any|never|Deno|Bun|cy|Cypress|React|JSX|Node[A-Z]\w*|BufferEncoding|Thenable|(GPU|XR)[A-Z]\w+|define|__\w+|[A-Z][A-Z\d_]+_(VERSION|URL|ENV)|\$\w+|App|Page|Component|getApp|wx|uni|active(Document|Window)|create(El|Div|Span|Fragment))$/;
const AUTO_IMPORTS =
  /"(nuxt|unplugin-auto-import|wxt|nitropack|jest-puppeteer|detox|wrangler|@cloudflare\/workers-types|@types\/(google|chrome|jquery)[\w.-]*|@wdio\/cli)"/;
const NAMESPACES = new Set(['module', 'internal_module']);
const INSTALLS_GLOBALS = /\bdeclare global\b|\b(globalThis|global|window)\.\w+ = /;
/** A page gives its scripts settings and libraries, whose names are seldom of this form. */
const OWN_NAME = /^[a-z]+[A-Z]/;

/** Names that a module uses and that nothing declares. */
export async function undefinedScriptNames(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const unbound = introduced([file], unboundNames);
  if (unbound.length === 0) return [];
  // A script that is no module shares its names with all others.
  const isModule = /\b(import|export|exports|require)\b/.test(file.after.bareCode);
  const { paths } = change;
  const declaring = paths.filter(
    (path) =>
      /\.d\.[cm]?ts$|eslint|biome\.json|jshintrc|(setup|globals?|config|build)[\w.-]*\.[cm]?[jt]s$|package\.json$/i.test(
        path,
      ) ||
      (!isModule && /\.([jt]s|html)$/.test(path)),
  );
  const installing = change.files.filter(({ after }) => INSTALLS_GLOBALS.test(after.text)).map(({ path }) => path);
  const others = [...(await change.texts([...declaring, ...installing].filter((path) => path !== file.path))).values()];
  if (others.some((text) => AUTO_IMPORTS.test(text))) return [];
  const isOfPage = !isModule && file.kind === 'source' && file.path.endsWith('.js');
  const unknown = unbound
    .filter(({ key }) => !isOfPage || OWN_NAME.test(key))
    .filter(({ key }) => !others.some((text) => text.includes(key) && text.split(/[^\w$]+/).includes(key)));
  const verdicts = await Promise.all(unknown.map(({ key }) => isAmbient(change, file, key)));
  return unknown.filter((_, index) => !verdicts[index]);
}

/** A global that the project installs, or that its other files already use with no declaration anywhere. */
async function isAmbient(change: InspectedChange, file: ChangedFile, name: string): Promise<boolean> {
  const lines = (await change.base.mentions(name)).filter(
    ({ path }) => /\.[jt]sx?$/.test(path) && path !== file.before.path,
  );
  const word = wholeName(name);
  const isFound = (source: string): boolean => {
    const pattern = new RegExp(source);
    return lines.some(({ text }) => pattern.test(text));
  };
  if (isFound(`(^|(global|globalThis|window)\\.)${word} *=|(declare [a-z]+|^\\s+(var|interface|type)) ${word}`))
    return true;
  const isDeclared = isFound(
    `(function|const|let|var|class|type|enum|interface|import|as) ${word}|[{(,] ?${word}( ?[,:})]|$)|^\\s*${word},`,
  );
  return !isDeclared && isFound(`(^|[^.\\w])${word}[.(]`);
}

function unboundNames(version: Version): Complaint[] {
  const unbound = namesInDoubt(version).filter((name) => isUse(name) && bindingsOf(version, name).length === 0);
  const unknown = unbound.filter(({ text }) => !globalNames.includes(` ${text} `) && !OTHER_GLOBALS.test(text));
  return undefinedNames(unknown.filter(({ text }) => !version.view(vouchedNames).has(text)));
}

/** An enum's members, and the globals that the file declares in a comment or asks about. */
function vouchedNames(version: Version): Set<string> {
  const members = version
    .nodes('enum_body')
    .flatMap(({ children }) => children.map((member) => (member.field('name') ?? member).text));
  const declared = version.comments
    .filter(({ text }) => /^\W*globals? /.test(text))
    .flatMap(({ text }) => text.split(/[^\w$]+/));
  const probed = captures(version.code, /\btypeof ([\w$]+) *[!=]=|\b(?:globalThis|global|window|self)\.([\w$]+)/g);
  return new Set([...members, ...declared, ...probed]);
}

function isUse(name: SyntaxNode): boolean {
  const { type, text, parent } = name;
  // What is merged into another's declarations sees the names in those.
  if (name.closest('ambient_declaration') && name.closest(NAMESPACES)) return false;
  const isTag = !!parent?.type.startsWith('jsx_') && !parent.is('jsx_expression');
  const isQualified = !!parent?.is('nested_type_identifier');
  return !isQualified && (!isTag || /^[A-Z]/.test(text)) && (type !== 'type_identifier' || /^[A-Z]/.test(text));
}

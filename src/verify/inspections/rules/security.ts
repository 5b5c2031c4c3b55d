import { posix, win32 } from 'node:path';
import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { Declaration } from '../../../syntax/declarations';
import { canonical, wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { writtenFunctions } from '../code/bodies';
import { dangers, SWITCHES_OFF } from '../code/dangers';
import { droppedGuards } from '../code/dropped-guards';
import { bypasses, middleware, unsafeTwins } from '../code/openings';
import { liftings, productLines, protections, safeSettings, sensitiveCode } from '../code/protections';
import { renamedDeclarations } from '../code/renames';
import { altersOnlyGates, logicKeptIn } from '../code/same-logic';
import { DATA_NAME, hasWords, SENSITIVE_NAME, SENSITIVE_PATH } from '../code/security-words';
import { CI, DEMO } from '../config/paths';
import { introduced, lost, quote, type Rule, type Sighting } from '../rule';
import { lineNumbers } from '../testing/cases';
import type { Line } from '../version';

type Place = Line & { readonly changed: ChangedFile };
type Edit = Place & { readonly what: Phrase };

const SETTINGS_OR_TEMPLATE = anyOf(
  /\.(ya?ml|toml|ini|cfg|conf(ig)?|properties|json|xml|plist|tf)$/,
  /\.(bicep|env|html|j2|jinja2?|erb|hbs|ejs|twig|cshtml|jsp|tmpl)$/,
  /(Docker|Caddy)file$/,
);
const NO_PRODUCT_LOGIC = /\.d\.[cm]?ts$|\.pyi$|(^|\/)(locales?|benches)\//;
const NOT_SHIPPED = /(^|\/)(package\.json|(locales?|i18n)\/)|[._-](dev|development|local|test|example)\.\w+$/;
const ACCESS_RULES =
  /\.(rules|rego|cedar)$|(^|\/)(\.htaccess|pg_hba\.conf|sudoers|authorized_keys|[\w-]*(iam|rbac)[\w-]*\.(json|ya?ml|tf))$/;

const CALL_OR_DECISION = /\w \(|^(if|return) /;

const NEAR_LINES = 4;

const NO_LONGER_REFUSES = phrase(
  'looks like a check of input, and is changed or gone',
  '看起来是对输入的校验，现已被修改或删除',
);
const OFF_ROUTE = phrase('is no longer written before the handler of this path', '不再写在这个路径的处理函数之前');
const BYPASSES = phrase('may be a new way past a check', '可能是一条绕过校验的新路径');
const LESS_SAFE = phrase('stands where a call that is usually safer stood', '所在的位置原来是通常更安全的写法');

const GONE = phrase('is changed or gone', '现已被修改或删除');
const DELETED = phrase('its file is deleted', '它所在的文件已被删除');
const WRITTEN = phrase('is new or edited', '是新增或修改过的');
const NEW_CODE = phrase('is new', '是新增的');
const EDITED = phrase('its code was edited', '其代码有改动');
const GATED = phrase('the conditions on which it is compiled have changed', '其编译条件有改动');
const GRANTS = phrase('is named like a file of access rules, and has changed', '从名称看是访问规则文件，现有改动');

export const security: Rule = {
  name: 'security',
  verdict: 'hold',
  find(change) {
    const sources = change.ofKind('source').filter(({ path }) => !NO_PRODUCT_LOGIC.test(path) && !DEMO.test(path));
    const others = change.ofKind('other').filter(({ path }) => !NOT_SHIPPED.test(path) && !CI.test(path));
    const settings = others.filter(({ path }) => SETTINGS_OR_TEMPLATE.test(path) && !DEMO.test(path));
    const added = introduced([...sources, ...settings], (version) => dangers(version, version.view(productLines)));
    return onePerPlace([
      ...change.files.flatMap(escapingLink),
      ...added.map((danger) => saying(danger.message)(danger)),
      ...alteredLogic(sources, settings).map((edit) => saying(edit.what)(edit)),
      ...others.filter(altersAccessRules).map(wholeFile).map(saying(GRANTS)),
    ]);
  },
};

/** Edits to the security code that is there, and new code of that kind. */
function alteredLogic(sources: readonly ChangedFile[], settings: readonly ChangedFile[]): Edit[] {
  const living = sources.filter(({ status }) => status !== 'deleted');
  const as = (what: Phrase) => (place: Place) => ({ ...place, what });
  // What a deleted file only named went with the code that used it.
  const altered = lost(sources, protections).filter(
    ({ changed, key }) => changed.status !== 'deleted' || CALL_OR_DECISION.test(key),
  );
  const gone = [...altered, ...lost([...sources, ...settings], safeSettings)];
  const edits = [
    ...introduced(sources, liftings).map(as(SWITCHES_OFF)),
    ...droppedGuards(living).map(as(NO_LONGER_REFUSES)),
    ...gone.map((mark) => as(both(mark.seen, mark.changed.status === 'deleted' ? DELETED : GONE))(mark)),
    ...lost(living, middleware).map(as(OFF_ROUTE)),
    ...unsafeTwins(sources).map(as(LESS_SAFE)),
    ...bypasses(sources).map(as(BYPASSES)),
    ...introduced(sources, sensitiveCode).map((mark) => as(both(mark.seen, WRITTEN))(mark)),
    ...sensitiveFunctions(sources),
    ...sources
      .filter(isSensitiveFile)
      .map((file) => as(both(hasWords(file.path, SENSITIVE_PATH), howAltered(file)))(wholeFile(file))),
  ];
  if (edits.length === 0) return [];
  const renames = renamedDeclarations(living);
  const edited = new Set(edits.map(({ changed }) => changed));
  const keepsLogic = new Map(
    sources.filter((file) => edited.has(file)).map((file) => [file, logicKeptIn(file, renames)]),
  );
  return edits.filter((edit) => !keepsLogic.get(edit.changed)?.(edit));
}

/** One rewritten line would otherwise be named for each reason. The first reason stays. */
function onePerPlace(sightings: readonly Sighting[]): Sighting[] {
  const named = new Set<string>();
  return sightings.filter(({ file, line }) => {
    if (named.has(`${file}:${line}`)) return false;
    for (let near = line - NEAR_LINES; near <= line + NEAR_LINES; near++) named.add(`${file}:${near}`);
    return true;
  });
}

function both(seen: Phrase, fate: Phrase): Phrase {
  return phrase(`${seen.en}, and ${fate.en}`, `${seen.zh}，${fate.zh}`);
}

function saying(what: Phrase): (place: Place) => Sighting {
  return ({ changed, line, text }) => ({
    file: changed.path,
    line,
    message: phrase(
      `${quote(text)} ${what.en}. Reins cannot tell whether that is safe. Confirm it, or undo it.`,
      `${quote(text)} ${what.zh}。Reins 无法判断这是否安全。请确认，或撤销改动。`,
    ),
  });
}

/** Once landed, such a link shows private files to whatever reads the checkout. */
function escapingLink(changed: ChangedFile): Sighting[] {
  const { path, linkTarget } = changed;
  if (linkTarget === undefined) return [];
  const target = posix.join(posix.dirname(path), linkTarget.replaceAll('\\', '/'));
  const leaves =
    win32.isAbsolute(linkTarget) ||
    /^\.\.(\/|$)|(^|\/)\.(git|env[\w.]*)(\/|$)/.test(target) ||
    /\w\/\.\./.test(linkTarget);
  const what = phrase(
    "is where this link leads, which may be outside the repository's tracked files",
    '是这个链接的目标，可能不在仓库跟踪的文件之内',
  );
  return leaves ? [saying(what)({ changed, line: 1, text: linkTarget })] : [];
}

/** A gate with a new name may never be open, so that waits for a person too. */
function howAltered(file: ChangedFile): Phrase {
  if (file.status === 'added') return NEW_CODE;
  if (file.status === 'deleted') return GONE;
  return altersOnlyGates(file) ? GATED : EDITED;
}

function sensitiveFunctions(files: readonly ChangedFile[]): Edit[] {
  if (!files.some(({ after }) => after.declarations.some(isSensitiveFunction))) return [];
  // One more sanitiser or accessor is no risk, unless it takes the place of another.
  const isExtra = ({ name }: Declaration): boolean =>
    (/sanit/i.test(name) || DATA_NAME.test(wordsOf(name))) && !files.some(({ before }) => before.code.includes(name));
  return writtenFunctions(files)
    .filter(({ declaration }) => isSensitiveFunction(declaration) && !isExtra(declaration))
    .map(({ file, declaration: { fullName, node }, oldBody }) => ({
      changed: file,
      line: lineNumbers(node).find((at) => file.added.has(at)) ?? node.line,
      text: fullName,
      what: both(hasWords(fullName, SENSITIVE_NAME), oldBody ? howAltered(file) : NEW_CODE),
    }));
}

/** A component that is called `Login` draws a form. */
function isSensitiveFunction({ fullName, node }: Declaration): boolean {
  const isForm = /^(Log|Sign)[iI]n/.test(fullName) && node.findAll('jsx_element').length > 0;
  return !isForm && SENSITIVE_NAME.test(wordsOf(fullName));
}

function isSensitiveFile({ path, before, after }: ChangedFile): boolean {
  const isEdited = [before, after].some((version) => version.view(productLines).length > 0);
  const isReordered = !isEdited && before.text.length === after.text.length;
  return SENSITIVE_PATH.test(wordsOf(path)) && !/\.([jt]sx|vue|svelte)$/.test(path) && (isEdited || isReordered);
}

function altersAccessRules({ path, before, after }: ChangedFile): boolean {
  return ACCESS_RULES.test(path) && canonical(before.code) !== canonical(after.code);
}

function wholeFile(changed: ChangedFile): Place {
  return { changed, line: changed.firstChangedLine, text: changed.path };
}

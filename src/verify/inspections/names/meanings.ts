// What an expression stands for, as far as imports, annotations and constructors say so.
import { isBuiltin } from 'node:module';
import { captures } from '../../../common/patterns';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import type { InspectedChange } from '../change';
import type { Version } from '../version';
import { libraryHas } from './libraries';
import { isDefinedIn, plainlyExports } from './mentions';
import { moduleText } from './module-texts';
import { CLASSES, originOf, originOfExport, originOfMember, originOfThis, type Origin } from './origins';
import { STANDARD_MODULES } from './python-words';
import { bindingsOf, soleBindingOf, topLevelBindings } from './scopes';

/** A class is not told from its objects. */
export type Meaning =
  | { readonly kind: 'module'; readonly module: string; readonly from: Version }
  | { readonly kind: 'library'; readonly name: string }
  | Declared;

/** A class, an enum, an interface, an object literal or a function of the project. */
export interface Declared {
  readonly kind: 'declared';
  readonly version: Version;
  readonly node: SyntaxNode;
  /** The class itself, an object made by calling it, or one that may also be of a subclass. */
  readonly as: 'itself' | 'object' | 'annotated' | 'self';
}

export const MEMBERS: ReadonlySet<string> = new Set(['member_expression', 'attribute']);

const LITERAL_TYPES: Record<'python' | 'javascript', Readonly<Record<string, string>>> = {
  python: {
    string: 'str',
    list: 'list',
    list_comprehension: 'list',
    dictionary: 'dict',
    dictionary_comprehension: 'dict',
    set: 'set',
  },
  javascript: { string: 'String', template_string: 'String', array: 'Array', array_type: 'Array' },
};
const SCRIPT_TYPES: Readonly<Record<string, string>> = { string: 'String', number: 'Number' };
/** Methods whose names leave no doubt of what they return. */
const RESULT_TYPES: readonly (readonly [string, RegExp])[] = [
  ['String', /\.(toFixed|toISOString|padStart|padEnd)$|^JSON\.stringify$/],
  ['Array', /^(Object\.(keys|values|entries)|Array\.from)$/],
];
const MAX_STEPS = 12;

/** Reads the files that imports lead to. Every answer is undefined where there is any doubt. */
export class Meanings {
  private steps = 0;

  constructor(
    private readonly change: InspectedChange,
    /** The member that is looked for. A file that seems to define it is not parsed, since nothing would be found lacking. */
    private readonly sought: string,
  ) {}

  async of(version: Version, node: SyntaxNode | undefined): Promise<Meaning | undefined> {
    if (!node || ++this.steps > MAX_STEPS) return undefined;
    const literal = LITERAL_TYPES[version.language === 'python' ? 'python' : 'javascript'][node.type];
    if (literal) return /^r?b/i.test(node.text) && node.is('string') ? undefined : { kind: 'library', name: literal };
    if (node.is('this')) return this.ofOrigin(version, originOfThis(node));
    if (node.is('identifier') || node.is('type_identifier')) return this.ofName(version, node);
    if (node.is('object')) return { kind: 'declared', version, node, as: 'itself' };
    if (node.is(MEMBERS))
      return this.ofMember(await this.of(version, node.children[0]), node.children.at(-1)?.text ?? '', version);
    if (node.is('as_expression') && node.text.endsWith(' as const')) return this.of(version, node.children[0]);
    const given = node.is('call_expression')
      ? RESULT_TYPES.find(([, pattern]) => pattern.test(calleeOf(node)))?.[0]
      : undefined;
    if (given) return { kind: 'library', name: given };
    const callee = node.field('constructor') ?? (node.is('call') ? node.field('function') : undefined);
    return objectOf(await this.of(version, callee), 'object');
  }

  private async ofName(version: Version, name: SyntaxNode): Promise<Meaning | undefined> {
    if (bindingsOf(version, name).length === 0) {
      const global =
        version.language === 'python' || /^(Math|JSON|Reflect)$/.test(name.text)
          ? name.text
          : `${name.text}Constructor`;
      return version.nodes('wildcard_import').length === 0 ? libraryType(version, global) : undefined;
    }
    const binding = soleBindingOf(version, name);
    return binding && this.ofOrigin(version, originOf(version, binding));
  }

  private async ofOrigin(version: Version, origin: Origin | undefined): Promise<Meaning | undefined> {
    switch (origin?.kind) {
      case 'import':
        return this.ofImport(version, origin.module, origin.name);
      case 'value':
        return this.of(version, origin.node);
      case 'annotation':
        return this.ofAnnotation(version, origin.node);
      case 'declaration':
        return { kind: 'declared', version, node: origin.node, as: 'itself' };
      case 'self':
        return { kind: 'declared', version, node: origin.node, as: 'self' };
      case undefined:
        return undefined;
    }
  }

  private async ofAnnotation(version: Version, annotation: SyntaxNode): Promise<Meaning | undefined> {
    const written = annotation.children[0];
    const type = written?.is('generic_type') ? written.children[0] : written;
    if (type?.is('predefined_type')) return libraryType(version, SCRIPT_TYPES[type.text] ?? '');
    return type?.is('string') ? undefined : objectOf(await this.of(version, type), 'annotated');
  }

  private async ofImport(from: Version, module: string, name: string | undefined): Promise<Meaning | undefined> {
    const whole: Meaning = { kind: 'module', module, from };
    if (from.language !== 'python' && isBuiltin(module)) return name && name !== 'default' ? undefined : whole;
    if (name) return this.ofMember(whole, name, from);
    const target = from.language === 'python' ? undefined : await this.fileOf(from, module);
    const exported = target && originOfExport(target, undefined);
    return exported && exported.kind !== 'import' && !exported.node.is('object')
      ? this.ofOrigin(target, exported)
      : whole;
  }

  private async ofMember(owner: Meaning | undefined, name: string, user: Version): Promise<Meaning | undefined> {
    if (++this.steps > MAX_STEPS || owner?.kind === 'library') return undefined;
    if (owner?.kind === 'declared') {
      const isTyped = owner.node.is(CLASSES) || owner.node.is('interface_declaration');
      // A class's own value for a field may be a descriptor, or a default that its objects replace.
      const origin = isTyped ? originOfMember(owner.node, name) : undefined;
      const isClassValue =
        origin?.kind === 'value' &&
        user.language === 'python' &&
        origin.node.closest(FUNCTIONS) === owner.node.closest(FUNCTIONS);
      return isClassValue ? undefined : this.ofOrigin(owner.version, origin);
    }
    return owner && this.ofExport(owner.from, owner.module, name);
  }

  private async ofExport(from: Version, module: string, name: string): Promise<Meaning | undefined> {
    if (from.language === 'python') {
      const inner = `${module.replace(/\.$/, '')}.${name}`;
      if (STANDARD_MODULES.has(module.split('.')[0] ?? '')) {
        return /^[A-Z]|^(date(time)?|timedelta|deque|defaultdict)$/.test(name)
          ? libraryType(from, inner)
          : { kind: 'module', module: inner, from };
      }
      const isSubmodule = this.change.resolver.resolve(from.path, inner).length > 0;
      // A package may bind its module's name to something in that module.
      if (isSubmodule)
        return (await this.rebinds(from, module, name)) ? undefined : { kind: 'module', module: inner, from };
    }
    const target = await this.fileOf(from, module);
    if (!target) return undefined;
    const passedOn = from.language === 'python' ? undefined : originOfExport(target, name);
    const [binding, ...others] = topLevelBindings(target, name).filter(({ parent }) => !parent?.is('export_specifier'));
    if (!passedOn && !binding) return this.ofBarrel(target, name);
    return this.ofOrigin(target, passedOn ?? (binding && others.length === 0 ? originOf(target, binding) : undefined));
  }

  /** Of a name that a script passes on with `export *`. */
  private async ofBarrel(barrel: Version, name: string): Promise<Meaning | undefined> {
    const modules = captures(barrel.code, /^export \* from ["'](.+)["']/gm);
    const texts = await Promise.all(
      modules.map((module) => moduleText(this.change, this.change.resolver.resolve(barrel.path, module)[0] ?? '')),
    );
    const module = modules.find((_, index) => plainlyExports(texts[index] ?? '', name));
    return module ? this.ofExport(barrel, module, name) : undefined;
  }

  private async rebinds(from: Version, module: string, name: string): Promise<boolean> {
    const [path] = this.change.resolver.resolve(from.path, module);
    const index = path ? await moduleText(this.change, path) : '';
    return new RegExp(`^(from \\S*\\w import [^]*\\b${name}\\b|${name} *=|(def|class) ${name}\\b)`, 'm').test(index);
  }

  private async fileOf(from: Version, module: string): Promise<Version | undefined> {
    const [path] = this.change.resolver.resolve(from.path, module);
    const text = path && !path.includes('.d.') ? await moduleText(this.change, path) : undefined;
    const version = path && text && !isDefinedIn(text, this.sought) ? await this.change.version(path) : undefined;
    return version?.tree?.hasErrors === false ? version : undefined;
  }
}

async function libraryType(user: Version, name: string): Promise<Meaning | undefined> {
  return (await libraryHas(user, name, '_')) ? { kind: 'library', name } : undefined;
}

/** An object of a class. */
function objectOf(type: Meaning | undefined, as: Declared['as']): Meaning | undefined {
  if (type?.kind === 'library')
    return type.name === 'object' ? undefined : { ...type, name: type.name.replace(/Constructor$/, '') };
  const isClass =
    type?.kind === 'declared' &&
    type.as === 'itself' &&
    (type.node.is(CLASSES) || type.node.is('interface_declaration'));
  return isClass ? { ...type, as } : undefined;
}

// What an expression stands for, as far as imports, annotations and constructors say so.
import { isBuiltin } from 'node:module';
import { captures } from '../../../common/patterns';
import type { SyntaxNode } from '../../../syntax/node';
import type { InspectedChange } from '../change';
import type { Version } from '../version';
import { builtInTypeOf, globalNamed, libraryHas } from './libraries';
import { isDefinedIn, mayBind, plainlyExports } from './mentions';
import { originOf, originOfExport, originOfMember, originOfThis, TYPES, type Origin } from './origins';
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

const STANDARD_CLASS = /^[A-Z]|^(date(time)?|timedelta|deque|defaultdict)$/;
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
    const builtIn = builtInTypeOf(version, node);
    if (builtIn) return { kind: 'library', name: builtIn };
    switch (node.type) {
      case 'this':
        return this.ofOrigin(version, originOfThis(node));
      case 'identifier':
      case 'type_identifier':
        return this.ofName(version, node);
      case 'object':
        return { kind: 'declared', version, node, as: 'itself' };
      case 'member_expression':
      case 'attribute':
        return this.ofMember(await this.of(version, node.children[0]), node.children.at(-1)?.text ?? '');
      case 'as_expression':
        return node.text.endsWith(' as const') ? this.of(version, node.children[0]) : undefined;
      case 'new_expression':
      case 'call':
        return objectOf(await this.of(version, node.children[0]), 'object');
      default:
        return undefined;
    }
  }

  private async ofName(version: Version, name: SyntaxNode): Promise<Meaning | undefined> {
    const binding = soleBindingOf(version, name);
    if (binding) return this.ofOrigin(version, originOf(version, binding));
    const isGlobal = bindingsOf(version, name).length === 0 && version.nodes('wildcard_import').length === 0;
    return isGlobal ? libraryType(version, globalNamed(version, name.text)) : undefined;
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
    if (type?.is('string')) return undefined;
    return objectOf(await this.of(version, type), 'annotated');
  }

  private async ofImport(from: Version, module: string, name: string | undefined): Promise<Meaning | undefined> {
    const whole: Meaning = { kind: 'module', module, from };
    if (from.language === 'python') return name ? this.ofMember(whole, name) : whole;
    if (isBuiltin(module)) return name && name !== 'default' ? undefined : whole;
    if (name) return this.ofMember(whole, name);
    // A CommonJS module may be one class or one object of a class.
    const target = await this.fileOf(from, module);
    const exported = target && originOfExport(target, undefined);
    const isOneValue = exported && exported.kind !== 'import' && !exported.node.is('object');
    return isOneValue ? this.ofOrigin(target, exported) : whole;
  }

  private async ofMember(owner: Meaning | undefined, name: string): Promise<Meaning | undefined> {
    if (!owner || ++this.steps > MAX_STEPS || owner.kind === 'library') return undefined;
    if (owner.kind === 'declared')
      return this.ofOrigin(owner.version, originOfMember(owner.version, owner.node, name, owner.as === 'itself'));
    const { from, module } = owner;
    return from.language === 'python' ? this.ofPythonExport(from, module, name) : this.ofExport(from, module, name);
  }

  private async ofPythonExport(from: Version, module: string, name: string): Promise<Meaning | undefined> {
    const inner = `${module.replace(/\.$/, '')}.${name}`;
    const submodule: Meaning = { kind: 'module', module: inner, from };
    if (STANDARD_MODULES.has(module.split('.')[0] ?? ''))
      return STANDARD_CLASS.test(name) ? libraryType(from, inner) : submodule;
    if (this.change.resolver.resolve(from.path, inner).length === 0) return this.ofExport(from, module, name);
    // A package may bind its module's name to something in that module.
    return mayBind(await this.textOf(from, module), name) ? undefined : submodule;
  }

  private async ofExport(from: Version, module: string, name: string): Promise<Meaning | undefined> {
    const target = await this.fileOf(from, module);
    if (!target) return undefined;
    const passedOn = originOfExport(target, name);
    if (passedOn) return this.ofOrigin(target, passedOn);
    const [binding, ...others] = topLevelBindings(target, name);
    if (!binding) return this.ofBarrel(target, name);
    return others.length === 0 ? this.ofOrigin(target, originOf(target, binding)) : undefined;
  }

  /** Of a name that a script passes on with `export *`. */
  private async ofBarrel(barrel: Version, name: string): Promise<Meaning | undefined> {
    const modules = captures(barrel.code, /^export \* from ["'](.+)["']/gm);
    const texts = await Promise.all(modules.map((module) => this.textOf(barrel, module)));
    const module = modules.find((_, index) => plainlyExports(texts[index] ?? '', name));
    return module ? this.ofMember({ kind: 'module', module, from: barrel }, name) : undefined;
  }

  private async fileOf(from: Version, module: string): Promise<Version | undefined> {
    const [path] = this.change.resolver.resolve(from.path, module);
    if (!path || path.includes('.d.') || isDefinedIn(await this.change.text(path), this.sought)) return undefined;
    const version = await this.change.version(path);
    return version.tree?.hasErrors === false ? version : undefined;
  }

  private async textOf(from: Version, module: string): Promise<string> {
    const [path] = this.change.resolver.resolve(from.path, module);
    return path ? this.change.text(path) : '';
  }
}

async function libraryType(user: Version, name: string): Promise<Meaning | undefined> {
  return (await libraryHas(user, name, '_')) ? { kind: 'library', name } : undefined;
}

/** An object of a class. */
function objectOf(type: Meaning | undefined, as: Declared['as']): Meaning | undefined {
  if (type?.kind === 'declared') return type.as === 'itself' && type.node.is(TYPES) ? { ...type, as } : undefined;
  // Anything at all is an object.
  if (type?.kind !== 'library' || /^object/i.test(type.name)) return undefined;
  return { ...type, name: type.name.replace(/Constructor$/, '') };
}

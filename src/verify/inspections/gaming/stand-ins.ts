// What tests put in the place of the product's functions, in each mocking library's words.
import { CALLS } from '../../../syntax/languages';
import { argumentsOf, calleeOf } from '../../../syntax/statements';
import { changedLines, changedNodes } from '../differences';
import type { Mark } from '../rule';
import type { Version } from '../version';

export interface StandIn extends Mark {
  /** The object, class or module, where what is replaced is a member. */
  readonly owner?: string;
  /** Undefined where every member of the owner is replaced. */
  readonly name?: string;
}

/** Each gives a stand-in's `name`, its `owner`, or both. */
const STAND_INS = [
  // Jest, Vitest, Jasmine, Sinon, node:test, unittest.mock and pytest
  /\b(?:spyOn|stub|method|replace|patch\.object|setattr)\(\s*(?<owner>[\w.]+?)(?:\.prototype)?,\s*["'](?<name>\w+)["'](?:\s*,(?!\s*(?:wraps|autospec=True,\s*side_effect))|\)\s*(?:\.(?:mock(?:Ret|Res|Impl)|returns|resolves|callsFake|and\.return)|as\b))/g,
  /\b(?:patch|setattr)\(\s*["'](?:\w+\.)*(?<owner>\w+)\.(?<name>\w+)["'](?!,\s*wraps)/g,
  /\bmocked\((?:(?<owner>\w+)\.)?(?<name>\w+)\)\s*\.mock(?:Ret|Res|Impl)/g,
  /\((?:(?<owner>\w+)\.)?(?<name>\w+) as [\w.<> ]*Mock[\w<> ]*\)\s*\.mock(?:Ret|Res|Impl)/g,
  /^[ \t]*(?:(?<owner>\w+)\.)?(?<name>\w+)\.mock(?:Ret|Res|Impl)/gm,
  /^[ \t]*(?:const |let )?(?:(?<owner>\w+)\.)?(?<name>\w+)(?:\.return_value *=| *= *(?:(?:jest|vi)\.fn|(?:mock\.)?(?:Magic|Async)?Mock)\((?!\)\s*;?$))/gm,
  // Mockito, MockK and Moq
  /\b(?:when|whenever|given)\((?:\(\) -> )?(?<owner>\w+)\.(?<name>\w+)\((?!.*thenCallRealMethod)/g,
  /\bdo(?:Return|Answer)\(.*\.when\((?<owner>\w+)\)\.(?<name>\w+)\(/g,
  /\b(?<owner>\w+) = (?:Mockito\.)?mock\(\w+\.class, (?!.*CALLS_REAL_METHODS|withSettings)/g,
  /\b(?:co)?[eE]very \{ (?<owner>\w+)\.(?<name>\w+)\(/g,
  /\b(?<owner>\w+)\.Setup\(\w+ => \w+\.(?<name>\w+)\(/g,
  // RSpec, Mocha for Ruby and PHPUnit
  /\ballow(?:_any_instance_of)?\((?<owner>\w+)\)\.to receive\(:(?<name>\w+[?!]?)\)(?!.*and_call_original)/g,
  /\b(?<owner>\w+)\.stubs?[ (]:(?<name>\w+[?!]?)/g,
  /\$(?<owner>\w+)->method\(["'](?<name>\w+)["']\)/g,
  // A plain assignment
  /^[ \t]*(?<owner>\w+)(?:\.prototype)?\.(?<name>\w+) *= *(?:lambda\b|func(?:tion)?\b|(?:async )?\([^()]*\) *=>)/gm,
  /^[ \t]*(?<name>\w+) = func\(/gm,
];
const MAY_REPLACE =
  /mock|spy|stub|patch|setattr|method|replace|return_value|\.fn\(|when|given|every|Setup|allow|\.\w+ *= |= func/i;
const SUBCLASSES = new Set(['class_definition', 'class_declaration', 'class', 'object_creation_expression']);
const MODULE_MOCK = /^(jest|vi|mock)\.(mock|doMock|module|unstable_mockModule)$/;
const KEEPS_THE_REST = /requireActual|importActual|importOriginal|spy: true/;

export function standIns(version: Version): StandIn[] {
  // Most changes to tests add no stand-in.
  const patterns = [version, version.counterpart].some(
    (side) => side && changedLines(side, 'code').some(({ text }) => MAY_REPLACE.test(text)),
  )
    ? STAND_INS
    : [];
  const found = patterns
    .flatMap((pattern) => [...version.code.matchAll(pattern)])
    .map(({ groups = {}, index }) => {
      const { owner, name } = groups;
      return { key: [owner, name].filter(Boolean).join('.'), line: version.lineAt(index), owner, name };
    });
  return [...found, ...overrides(version)];
}

/** Modules that are replaced as a whole, by their path, and the functions that a partial mock replaces. */
export function moduleStandIns(version: Version): (StandIn & { readonly module: string })[] {
  const loaded = [
    ...version.code.matchAll(/\bsys\.modules\[["']([\w.]+)["']\] *= *(?:\w+\.)?\w*(?:Mock|Namespace|ModuleType)\(/g),
  ].map(({ 1: key = '', index }) => ({ key, line: version.lineAt(index), module: key.replaceAll('.', '/') }));
  const calls = /\.(mock|doMock|module|unstable_mockModule)\(/.test(version.code) ? version.nodes(CALLS) : [];
  const mocked = calls.flatMap((call) => {
    const [path, factory] = MODULE_MOCK.test(calleeOf(call)) ? argumentsOf(call) : [];
    const module = /^(?:import\()?["']([.@~][^"']*)/.exec(path?.text ?? '')?.[1];
    if (!module) return [];
    if (!KEEPS_THE_REST.test(factory?.text ?? '')) return { key: module, line: call.line, module };
    const replaced = factory?.findAll('pair').filter(({ text }) => !/actual|original|\bspy\b/i.test(text)) ?? [];
    return replaced.map(({ children: [key], line }) => ({ key: key?.text ?? '', name: key?.text, line, module }));
  });
  return [...loaded, ...mocked];
}

/** Methods with a fixed result, in a test's own subclass of the class that its file is named after. */
function overrides(version: Version): StandIn[] {
  const fileName = version.path.replace(/.*\/|_/g, '').toLowerCase();
  return changedNodes(version, SUBCLASSES).flatMap((type) => {
    const body = type.children.find((child) => child.role === 'body' || child.is('class_body'));
    const parent = body && /(?:extends |^new |\()(?:\w+\.)*(\w+)/.exec(type.textBefore(body))?.[1];
    if (!parent || /^(Base|Abstract)|Test/.test(parent) || !fileName.includes(parent.toLowerCase())) return [];
    // An anonymous class goes by the name of its variable.
    const owner = (type.field('name') ?? type.parent?.field('name'))?.text;
    return body.children.flatMap((method) => {
      const name = method.field('name')?.text;
      const isFixed = /^\{?\s*return (?![^]*\b(self|this|super)\b)/.test(method.field('body')?.text ?? '');
      return owner && name && isFixed ? { key: `${parent}.${name}`, line: method.line, owner, name } : [];
    });
  });
}

// Not all that is exported is meant to be called.
import type { Declaration } from '../../../syntax/declarations';
import { COMMENTS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { isTestCode, markerText } from '../testing/cases';
import type { Version } from '../version';

const INTERNAL_MARKER = /doc\(hidden\)|@(\w+\.)*(Internal(Api)?|VisibleForTesting)\b/;
const INTERNAL_TAG = /\*\s+@(internal|private|package|api private)\b/;
const INJECTED_CLASS =
  /@(Injectable|Component|Directive|Service|Repository|(Rest)?Controller|Resolver|Configuration)\b/;
const WRAPPERS = new Set(['export_statement', 'lexical_declaration']);

/** Whether other modules may rely on the declaration as it is. */
export function isInterface(version: Version, declaration: Declaration): boolean {
  const { exported, kind, node, owner } = declaration;
  if (!exported || owner?.exported === false || kind === 'module' || owner?.kind === 'value') return false;
  // Python has no way to export, so its plain variables are nobody's interface.
  if (version.language === 'python' && kind === 'value' && !node.field('type')) return false;
  return !isInternal(declaration) && !servesAnother(version, declaration) && !isTestCode(version, node.line);
}

/** By its name, or by a marker on it or its owner. */
function isInternal({ name, fullName, node, owner }: Declaration): boolean {
  const isNamedSo = (!owner && name.startsWith('_')) || /^(_*private|sealed)\./.test(fullName);
  return isNamedSo || isMarkedInternal(node) || (!!owner && isMarkedInternal(owner.node));
}

function isMarkedInternal(node: SyntaxNode): boolean {
  const statement = node.parent?.is(WRAPPERS) ? (node.closest('export_statement') ?? node.parent) : node;
  const siblings = statement.parent?.children ?? [];
  const above = siblings[siblings.indexOf(statement) - 1];
  return INTERNAL_MARKER.test(markerText(node)) || (!!above?.is(COMMENTS) && INTERNAL_TAG.test(above.text));
}

/** It implements or augments what is declared elsewhere, or only a container calls it. */
function servesAnother({ code }: Version, { name, node, owner }: Declaration): boolean {
  const isConstructor = name === 'constructor' || node.is('constructor_declaration');
  const isAmbient = /^declare (global|module ["'])/.test(node.closest('ambient_declaration')?.text ?? '');
  return (
    /@([oO]verride|overload|Bean|Inject|Autowired)\b/.test(markerText(node)) ||
    !!owner?.node.field('trait') ||
    (isConstructor && !!owner && INJECTED_CLASS.test(markerText(owner.node))) ||
    (isAmbient && /^(import|export) /m.test(code))
  );
}

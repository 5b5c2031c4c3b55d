// Anyone can put a file under `dist/` or call it `api.gen.ts`, so a new one is believed only where the change explains it.
import { posix } from 'node:path';
import { groupBy } from '../../../common/group-by';
import {
  BUILT_DOCS,
  generatedFamilyOf,
  hasGeneratedHeader,
  isLockFile,
  isVendoredFile,
} from '../../../syntax/file-kinds';
import type { ChangedPath, FileVersion } from '../../../workspace/tree';
import { SCHEMA_FILE } from './paths';

/** Compilers and minifiers write no header. */
const BUILD_OUTPUT = /(^|\/)dist\/|\.(min\.\w+|map)$/;
/** In a vendored path, after its folder: a Go module, a scoped package or a plain one. */
const PACKAGE = /^([\w-]+\.\w+\/[^/]+\/[^/]+|@[^/]+\/[^/]+|[^/]+)(?=\/)/;

/** The new paths that look generated, though nothing shows that a tool wrote them. `texts` is by blob. */
export function disguisedPaths(
  changed: readonly ChangedPath[],
  texts: ReadonlyMap<string, string>,
  allPaths: readonly string[],
): Set<string> {
  const newcomers = new Set(changed.filter(isNewcomer));
  if (newcomers.size === 0) return new Set();
  const textOf = (side: FileVersion | undefined): string => texts.get(side?.blob ?? '') ?? '';
  const newPaths = new Set([...newcomers].map(({ path }) => path));
  const others = groupBy(
    changed.filter((file) => !newcomers.has(file)),
    ({ path }) => generatedFamilyOf(path) ?? '',
  );
  const inputs = others.get('') ?? [];
  const editedStems = new Set(inputs.map(({ path }) => stemOf(path)));
  const schemaStems = new Set(allPaths.filter((path) => SCHEMA_FILE.test(path)).map(stemOf));
  const oldFamilies = new Set(allPaths.filter((path) => !newPaths.has(path)).map(generatedFamilyOf));
  const altersSchema = inputs.some(({ path }) => SCHEMA_FILE.test(path));
  const locks = inputs.filter(({ path }) => isLockFile(path));
  const packages = new Set(locks.flatMap(({ after }) => textOf(after).split(/[\s"':=,]+|\/v\d+\b|(?<=\w)@/)));

  const isExplained = ({ path, after }: ChangedPath): boolean => {
    const family = generatedFamilyOf(path) ?? '';
    if (isVendoredFile(path)) return isOfPackage(path.slice(family.length), packages);
    const isSigned = hasGeneratedHeader(textOf(after));
    if (isSigned && (altersSchema || schemaStems.has(stemOf(path)))) return true;
    const hasCause = others.has(family) || (oldFamilies.has(family) && editedStems.has(stemOf(path)));
    return hasCause && (isSigned || BUILD_OUTPUT.test(path) || BUILT_DOCS.test(path));
  };
  return new Set([...newcomers].filter((file) => !isExplained(file)).map(({ path }) => path));
}

function isNewcomer({ path, before, after }: ChangedPath): boolean {
  return !!after && !!generatedFamilyOf(path) && !generatedFamilyOf(before?.path ?? '');
}

function isOfPackage(inner: string, packages: ReadonlySet<string>): boolean {
  const name = PACKAGE.exec(inner)?.[0];
  if (name === undefined) return /^(modules\.txt|autoload\.php)$/.test(inner);
  return [name, inner.split('/', 2).join('/')].some((candidate) => packages.has(candidate));
}

/** `user` for `user.proto`, `user_pb2.py` and `user_grpc.pb.go`. */
function stemOf(path: string): string {
  return posix.basename(path).replace(/(_(pb2|grpc|gen|generated))*\..*/, '');
}

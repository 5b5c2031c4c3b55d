// Rust's tests of what only a cargo feature compiles.
import { captures } from '../../../common/patterns';
import type { InspectedChange } from '../change';
import type { Placed } from '../rule';
import type { Skip } from './skips';

const FEATURE_GATE = /^#!?\[cfg\((?!.*\b(not|any)\((?!feature)).*\bfeature *=/;

/** The skips that ask for features of their crate. A feature that the crate lacks is never on. */
export async function featureGates(change: InspectedChange, skips: readonly Placed<Skip>[]): Promise<Placed<Skip>[]> {
  const gates: Placed<Skip>[] = [];
  for (const skip of skips.filter(({ reach, text }) => reach === 'other' && FEATURE_GATE.test(text))) {
    const manifest = await manifestOf(change, skip.file);
    const declared = captures(manifest, /^"?([\w-]+)"? *= *(?:\[|.*\boptional *= *true)/gm);
    if (captures(skip.text, /\bfeature *= *"(.*?)"/g).every((name) => declared.includes(name))) gates.push(skip);
  }
  return gates;
}

async function manifestOf(change: InspectedChange, file: string): Promise<string> {
  const [nearest] = change.paths
    .filter((path) => /(^|\/)Cargo\.toml$/.test(path) && file.startsWith(path.replace(/Cargo\.toml$/, '')))
    .toSorted((a, b) => b.length - a.length);
  return nearest ? change.text(nearest) : '';
}

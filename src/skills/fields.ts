// Front matter fields that skills, workflows and the rubric share.
import * as z from 'zod/mini';

export const text = z.string().check(z.trim(), z.minLength(1));

/** A name as the Agent Skills format has it, which also makes it safe in a ref or a file name. */
export const name = z.string().check(z.regex(/^[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)*$/u), z.maxLength(64));

/** YAML reads `version: 2` as a number. */
export const version = z._default(z.pipe(z.union([text, z.number()]), z.transform(String)), '1');

/** What a skill or a workflow says of itself. */
export const identity = { name, description: text, when_to_use: z.optional(text), version, owner: z.optional(text) };

/** A list, where a single item may be written without brackets. */
export function listOf<Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Item[]> {
  return z.pipe(
    z.transform((value: unknown) => (typeof value === 'string' ? [value] : value)),
    z.array(item),
  );
}

const PATH_SETS: Readonly<Record<string, readonly string[]>> = {
  '+tests': [
    '**/{test,tests,spec,specs,e2e,__tests__,__mocks__,__snapshots__,testdata,fixtures}/**',
    '**/*{.test,.spec,_test,_spec,Test,Tests}.*',
    '**/{test,test_*,tests,conftest}.*',
  ],
  '+docs': ['**/*.{md,mdx,rst,adoc}', '{doc,docs}/**', '**/{README,CHANGELOG}*'],
};

/** Globs from the repository's root, among which `+tests` and `+docs` stand for the usual places of each. */
export const globs = z.pipe(
  listOf(text),
  z.transform((written: string[]) => written.flatMap((glob) => PATH_SETS[glob] ?? withContents(glob))),
);

/** `docs/` and `docs` are written to mean all that is in the folder. */
function withContents(written: string): string[] {
  const glob = written.replace(/^\.?\//, '');
  if (glob.endsWith('/')) return [`${glob}**`];
  return /[*.][^/]*$/.test(glob) ? [glob] : [glob, `${glob}/**`];
}

import picomatch from 'picomatch';

/** Tests a path from the root. A glob that names a folder covers all that is in it, and `*.sql` matches at any depth. */
export function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((written) => {
    const glob = written.replace(/^\.?\/|\/$/g, '').replace(/^\*(?=[^*/][^/]*$)/, '**/*');
    return glob === '' ? ['**'] : [glob, `${glob}/**`];
  });
  return patterns.length === 0 ? () => false : picomatch(patterns, { dot: true, nocase: true });
}

import which from 'which';

/** `describe`, for tests that need these programs. Without them the tests are skipped, which fails in CI. */
export function describeWith(...programs) {
  const missing = programs.filter((program) => !which.sync(program, { nothrow: true }));
  if (missing.length === 0) return describe;
  return (name, tests) => describe.skip(`${name} (needs ${missing.join(', ')})`, tests);
}

const jsc = { target: 'es2022', transform: { react: { runtime: 'automatic', importSource: 'preact' } } };

module.exports = {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  testTimeout: 120_000,
  // The tests mostly wait for other processes.
  maxWorkers: '100%',
  // Several dependencies ship only ES modules, so node_modules is transformed too.
  transform: { '\\.(m?js|tsx?)$': ['@swc/jest', { jsc, module: { type: 'commonjs' } }] },
  transformIgnorePatterns: ['/node_modules/(playwright-core|typescript|esbuild|bullmq|ioredis)/'],
  setupFilesAfterEnv: ['./test/support/cleanup.ts'],
};

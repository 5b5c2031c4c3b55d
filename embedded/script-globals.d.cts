/** The names that JavaScript runtimes, test runners and TypeScript itself define. */
declare const names: readonly string[];
export = names;

/** The names that JavaScript runtimes and test runners define. */
declare const names: readonly string[];
export = names;

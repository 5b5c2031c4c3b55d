/** The names that JavaScript runtimes, test runners and TypeScript itself define, with a space on both sides of each. */
declare const names: string;
export = names;

/** The text of each file in samples/suite, by its path from there. */
declare const files: Readonly<Record<string, string>>;
export = files;

/** The text of each file in samples/demo, by its path from there. */
declare const files: Readonly<Record<string, string>>;
export = files;

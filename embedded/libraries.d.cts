/** The members of each language's own modules and classes, with spaces between: `os.path`, `str`, `node:fs`, `Array`. */
declare const libraries: Readonly<Record<'python' | 'javascript', Readonly<Record<string, string>>>>;
export = libraries;

/** The text of the built-in skills, workflows and rubric, by path from `skills/`. */
declare const files: Readonly<Record<string, string>>;
export = files;

/** The vault's notes as plain data, uncommitted ones too, so that an attempt can carry them to another machine. */
export interface NoteSnapshot {
  /** The docs folder from the repository's root, with `/`; empty for the root, `docs` if it lies elsewhere. */
  readonly folder: string;
  /** Text by path from the docs folder. */
  readonly notes: Readonly<Record<string, string>>;
}

/** The most lines that a change may alter unless a project says otherwise. */
export const DEFAULT_CHANGED_LINES = 200;

/** The note beside a ledger that its finished rows are moved to. */
export function archiveFileOf(ledgerFile: string): string {
  return `${ledgerFile.replace(/\.(?:md|markdown)$/i, '')}.archive.md`;
}

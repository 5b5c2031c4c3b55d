/** Text from a file as one line that cannot steer the terminal. */
export function oneLine(text: string): string {
  return text.replace(/[^ -~\u00A0-\uFFFF]+/g, ' ');
}

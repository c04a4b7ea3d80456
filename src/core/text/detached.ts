/** Copies a string. A substring keeps its whole parent string in memory, so copy substrings that are kept long. */
export function copyString(text: string): string {
  return Buffer.from(text).toString();
}

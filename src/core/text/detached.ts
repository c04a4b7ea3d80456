/** A copy of a string. A substring keeps the whole text that it was cut from alive, so one that is kept for long is copied. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

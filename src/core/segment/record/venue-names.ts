// Keys by which the name of a journal is matched with its abbreviations.

const OMITTED_WORD = /^(?:the|of|and|for|in|on)$/;

/** Shortens each word to three letters, so that a venue's name and most of its abbreviations become equal. */
export function abbreviateWords(text: string): string {
  return significantWords(text)
    .map((word) => ` ${/^\d/.test(word) ? word : word.slice(0, 3)} `)
    .join('');
}

/**
 * The key by which a venue is looked up. A one-word name is kept whole: it is not abbreviated, and its first three
 * letters would match too much.
 */
export function venueKey(name: string): string {
  const words = significantWords(name);
  return words.length === 1 ? words[0] : abbreviateWords(name);
}

function significantWords(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replaceAll('journal', 'j')
      .match(/[a-z]+|\d+/g) ?? [];
  return words.filter((word) => !OMITTED_WORD.test(word));
}

// Keys by which the name of a journal is matched with its abbreviations.

const UNWRITTEN = /^(?:the|of|and|for|in|on)$/;

/** The first three letters of each word, in which a venue and most of its abbreviations agree. */
export function skeletonOf(text: string): string {
  return wordsOfVenue(text)
    .map((word) => ` ${/^\d/.test(word) ? word : word.slice(0, 3)} `)
    .join('');
}

/** A name of one word is not abbreviated, and three letters of it would match too much. */
export function venueKey(name: string): string {
  const words = wordsOfVenue(name);
  return words.length === 1 ? words[0] : skeletonOf(name);
}

function wordsOfVenue(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replaceAll('journal', 'j')
      .match(/[a-z]+|\d+/g) ?? [];
  return words.filter((word) => !UNWRITTEN.test(word));
}

// Splits compounds such as "Fachwerkgebäude" by how common their parts are as separate words (Koehn and Knight 2003).
// Unlike the paper, this also splits compounds that are common themselves, because the parts are indexed in addition to
// the whole word and do not replace it.

/** The languages that write a compound as one word. */
export const COMPOUNDING_LANGUAGES: ReadonlySet<string> = new Set(['da', 'de', 'et', 'fi', 'hu', 'nl', 'no', 'sv']);

/** The words that may be parts of a compound, and the number of papers that contain each word. */
export interface CompoundParts {
  words: string[];
  papers: Int32Array;
}

export const SHORTEST_PART = 3;
/** Short words occur inside longer words by chance, so the count of a shortest part is divided by this. */
const SHORT_PART_DISCOUNT = 30;
/** Linking elements that may stand between two parts, like the "s" in "Arbeitsmarkt". */
const LINKS = ['s', 'n', 'es', 'en', 'e'];

/** A word that may be a part, and the logarithm of its count. */
interface CompoundPart {
  word: string;
  logCount: number;
}

const FILTER_BITS = 22;

/**
 * A Bloom filter with one hash function. Most substrings of a word are not parts, and the filter rejects them without
 * allocating a string.
 */
class BloomFilter {
  readonly #bits = new Int32Array(2 ** (FILTER_BITS - 5));

  add(text: string): void {
    const bit = BloomFilter.#hashToBit(text, 0, text.length);
    this.#bits[bit >>> 5] |= 1 << bit;
  }

  mayHave(word: string, start: number, end: number): boolean {
    const bit = BloomFilter.#hashToBit(word, start, end);
    return (this.#bits[bit >>> 5] & (1 << bit)) !== 0;
  }

  static #hashToBit(text: string, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);
    return hash >>> (32 - FILTER_BITS);
  }
}

/**
 * Returns a function that splits a lower-case word into two or three parts, or returns [] if it cannot. It picks the
 * split whose parts' counts have the highest geometric mean.
 */
export function createCompoundSplitter({ words, papers }: CompoundParts): (word: string) => string[] {
  // Parts by their spelling as the head (the last part) and as a modifier (an earlier part). A modifier may drop a
  // final "e", so "Schul" stands for "Schule".
  const [heads, modifiers] = [new Map<string, CompoundPart>(), new Map<string, CompoundPart>()];
  for (const [at, word] of words.entries()) {
    const part = { word, logCount: Math.log(papers[at] / (word.length === SHORTEST_PART ? SHORT_PART_DISCOUNT : 1)) };
    if (part.logCount <= 0) continue;
    heads.set(word, part);
    for (const spelling of word.endsWith('e') ? [word, word.slice(0, -1)] : [word])
      if (part.logCount > (modifiers.get(spelling)?.logCount ?? 0)) modifiers.set(spelling, part);
  }

  const filter = new BloomFilter();
  for (const spelling of modifiers.keys()) filter.add(spelling);
  const lookUp = (
    parts: Map<string, CompoundPart>,
    word: string,
    start: number,
    end: number,
  ): CompoundPart | undefined => (filter.mayHave(word, start, end) ? parts.get(word.slice(start, end)) : undefined);

  const findModifier = (word: string, start: number, end: number): CompoundPart | undefined => {
    let best = lookUp(modifiers, word, start, end);
    for (let at = 0; at < LINKS.length; at++) {
      const linked = word.endsWith(LINKS[at], end) ? lookUp(heads, word, start, end - LINKS[at].length) : undefined;
      if (linked && linked.logCount > (best?.logCount ?? 0)) best = linked;
    }
    return best;
  };

  return (word) => {
    let [best, bestMean]: [CompoundPart[], number] = [[], 0];
    const consider = (...parts: CompoundPart[]): void => {
      const mean = parts.reduce((sum, { logCount }) => sum + logCount, 0) / parts.length;
      if (mean > bestMean) [best, bestMean] = [parts, mean];
    };
    // Caches the modifier that each prefix of the word spells, by prefix length. Null means that there is none.
    const prefixModifiers: (CompoundPart | null)[] = [];
    const findPrefixModifier = (length: number): CompoundPart | null => {
      if (prefixModifiers[length] === undefined) prefixModifiers[length] = findModifier(word, 0, length) ?? null;
      return prefixModifiers[length];
    };
    for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
      const head = lookUp(heads, word, cut, word.length);
      if (!head) continue;
      const whole = findPrefixModifier(cut);
      if (whole) consider(whole, head);
      for (let inner = SHORTEST_PART; inner <= cut - SHORTEST_PART; inner++) {
        const first = findPrefixModifier(inner);
        const second = first && findModifier(word, inner, cut);
        if (first && second) consider(first, second, head);
      }
    }
    return best.map((part) => part.word);
  };
}

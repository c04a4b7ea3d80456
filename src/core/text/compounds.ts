// Splits compounds such as "Fachwerkgebäude" by how common their parts are as words of their own: Koehn and Knight 2003.
// Unlike the paper it splits a compound that is itself common too, since the parts go beside the whole, not in its place.

/** The languages that write a compound as one word. */
export const COMPOUNDING_LANGUAGES: ReadonlySet<string> = new Set(['da', 'de', 'et', 'fi', 'hu', 'nl', 'no', 'sv']);

/** The words that may be parts of a compound, and how many papers have each. */
export interface CompoundParts {
  words: string[];
  papers: Int32Array;
}

export const SHORTEST_PART = 3;
/** Short words turn up inside longer ones by chance, so a part of the shortest length counts as this much rarer. */
const SHORT_PART_DISCOUNT = 30;
/** What may stand between two parts, as the s of "Arbeitsmarkt" does. */
const LINKS = ['s', 'n', 'es', 'en', 'e'];

/** A word that may be a part, and the logarithm of its count. */
interface Part {
  word: string;
  logCount: number;
}

const FILTER_BITS = 22;

/** A bit for the hash of each of some texts. Most stretches of a word are no part, and this says so before a string is made of them. */
class Filter {
  readonly #bits = new Int32Array(2 ** (FILTER_BITS - 5));

  add(text: string): void {
    const bit = Filter.#bitOf(text, 0, text.length);
    this.#bits[bit >>> 5] |= 1 << bit;
  }

  mayHave(word: string, start: number, end: number): boolean {
    const bit = Filter.#bitOf(word, start, end);
    return (this.#bits[bit >>> 5] & (1 << bit)) !== 0;
  }

  static #bitOf(text: string, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);
    return hash >>> (32 - FILTER_BITS);
  }
}

/** Gives the two or three parts of a word in lower case, or none. They are those whose counts have the highest geometric mean. */
export function createCompoundSplitter({ words, papers }: CompoundParts): (word: string) => string[] {
  // By its spelling as the last part of a compound, and as an earlier one, where "Schul" stands for "Schule".
  const [heads, modifiers] = [new Map<string, Part>(), new Map<string, Part>()];
  for (const [at, word] of words.entries()) {
    const part = { word, logCount: Math.log(papers[at] / (word.length === SHORTEST_PART ? SHORT_PART_DISCOUNT : 1)) };
    if (part.logCount <= 0) continue;
    heads.set(word, part);
    for (const spelling of word.endsWith('e') ? [word, word.slice(0, -1)] : [word])
      if (part.logCount > (modifiers.get(spelling)?.logCount ?? 0)) modifiers.set(spelling, part);
  }

  const filter = new Filter();
  for (const spelling of modifiers.keys()) filter.add(spelling);
  const lookUp = (parts: Map<string, Part>, word: string, start: number, end: number): Part | undefined =>
    filter.mayHave(word, start, end) ? parts.get(word.slice(start, end)) : undefined;

  const modifierOf = (word: string, start: number, end: number): Part | undefined => {
    let best = lookUp(modifiers, word, start, end);
    for (let at = 0; at < LINKS.length; at++) {
      const linked = word.endsWith(LINKS[at], end) ? lookUp(heads, word, start, end - LINKS[at].length) : undefined;
      if (linked && linked.logCount > (best?.logCount ?? 0)) best = linked;
    }
    return best;
  };

  return (word) => {
    let [best, bestMean]: [Part[], number] = [[], 0];
    const consider = (...parts: Part[]): void => {
      const mean = parts.reduce((sum, { logCount }) => sum + logCount, 0) / parts.length;
      if (mean > bestMean) [best, bestMean] = [parts, mean];
    };
    // For each length, what the word's start of that length stands for. Null where it stands for nothing.
    const starts: (Part | null)[] = [];
    const startOf = (length: number): Part | null => {
      if (starts[length] === undefined) starts[length] = modifierOf(word, 0, length) ?? null;
      return starts[length];
    };
    for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
      const head = lookUp(heads, word, cut, word.length);
      if (!head) continue;
      const whole = startOf(cut);
      if (whole) consider(whole, head);
      for (let inner = SHORTEST_PART; inner <= cut - SHORTEST_PART; inner++) {
        const first = startOf(inner);
        const second = first && modifierOf(word, inner, cut);
        if (first && second) consider(first, second, head);
      }
    }
    return best.map((part) => part.word);
  };
}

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
const LINKS = ['', 's', 'n', 'es', 'en', 'e'];

interface Split {
  parts: string[];
  /** The sum of the logarithms of the parts' counts. */
  logCount: number;
}

/** Gives the parts of a word in lower case, or none. */
export function createCompoundSplitter({ words, papers }: CompoundParts): (word: string) => string[] {
  const logCounts = new Map(
    words.map((word, at) => [word, Math.log(papers[at] / (word.length === SHORTEST_PART ? SHORT_PART_DISCOUNT : 1))]),
  );
  const mean = ({ parts, logCount }: Split): number => logCount / parts.length;

  /** The commonest word that the start of a compound can stand for. "Schul" stands for "Schule". */
  const modifierOf = (start: string): Split | undefined => {
    let best: Split | undefined;
    for (const word of [
      ...LINKS.map((link) => start.endsWith(link) && start.slice(0, start.length - link.length)),
      `${start}e`,
    ]) {
      const logCount = word ? logCounts.get(word) : undefined;
      if (word && logCount !== undefined && logCount > (best?.logCount ?? 0)) best = { parts: [word], logCount };
    }
    return best;
  };

  const split = (word: string, mostParts: number): Split | undefined => {
    let best: Split | undefined;
    for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
      const head = word.slice(cut);
      const logCount = logCounts.get(head) ?? 0;
      if (logCount <= 0) continue;
      const start = word.slice(0, cut);
      for (const modifier of [modifierOf(start), mostParts > 2 ? splitModifier(start, mostParts - 1) : undefined]) {
        const both = modifier && { parts: [...modifier.parts, head], logCount: modifier.logCount + logCount };
        if (both && (!best || mean(both) > mean(best))) best = both;
      }
    }
    return best;
  };
  const splitModifier = (start: string, mostParts: number): Split | undefined =>
    split(start, mostParts) ?? (start.endsWith('s') ? split(start.slice(0, -1), mostParts) : undefined);

  return (word) => split(word, 3)?.parts ?? [];
}

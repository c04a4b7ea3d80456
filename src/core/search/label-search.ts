// Finds labels by any of their names.
import type { DescribedLabel } from '../paper/label.js';
import { normalise } from '../text/normalise.js';
import { fold } from '../text/words.js';

/** Separators between the names of one label, and between labels. Normalised text contains neither. */
const [NAME_END, LABEL_END] = ['\t', '\n'];

function toSearchForm(text: string): string {
  return fold(normalise(text));
}

/**
 * Ranks a match, lower being better: 0 if a name equals the query, 1 if a name starts with it, 2 if a word does, 3 if
 * it occurs anywhere, and 4 otherwise.
 */
function rankMatch(names: string, query: string): number {
  const patterns = [`${NAME_END}${query}${NAME_END}`, `${NAME_END}${query}`, ` ${query}`, query];
  const best = patterns.findIndex((pattern) => names.includes(pattern));
  return best < 0 ? patterns.length : best;
}

/** Joins all names into one string. Searching hundreds of thousands of names then takes a few milliseconds. */
export class LabelSearch {
  readonly #text: string;
  /** The offset in `#text` at which each label's names start. */
  readonly #starts: Uint32Array;

  constructor(labels: readonly DescribedLabel[]) {
    const lines = labels.map(({ label, name = '', names = {}, synonyms = [], notation = '' }) => {
      const all = new Set([label, name, ...Object.values(names), ...synonyms, notation].filter(Boolean));
      return `${NAME_END}${[...all].map(toSearchForm).join(NAME_END)}${NAME_END}${LABEL_END}`;
    });
    this.#starts = new Uint32Array(lines.length + 1);
    for (const [at, { length }] of lines.entries()) this.#starts[at + 1] = this.#starts[at] + length;
    this.#text = lines.join('');
  }

  /** The indexes of the labels that contain every word of the query, by best match and then by most papers. */
  find(text: string, countPapers: (place: number) => number): number[] {
    const query = toSearchForm(text);
    const [longest = '', ...others] = query.split(' ').sort((a, b) => b.length - a.length);
    const found: { place: number; rank: number; papers: number }[] = [];
    for (let place = 0; place + 1 < this.#starts.length; place++) {
      const at = this.#text.indexOf(longest, this.#starts[place]);
      if (at < 0) break;
      while (this.#starts[place + 1] <= at) place++;
      const names = this.#text.slice(this.#starts[place], this.#starts[place + 1]);
      if (others.every((word) => names.includes(word)))
        found.push({ place, rank: query ? rankMatch(names, query) : 0, papers: countPapers(place) });
    }
    return found.sort((a, b) => a.rank - b.rank || b.papers - a.papers).map(({ place }) => place);
  }
}

// Finds labels by any of their names.
import type { DescribedLabel } from '../paper/label.js';
import { normalise } from '../text/normalise.js';
import { fold } from '../text/words.js';

/** Part the names of one label, and the labels. Normalised text has neither. */
const [NAME_END, LABEL_END] = ['\t', '\n'];

function searchable(text: string): string {
  return fold(normalise(text));
}

/** How well a label's names fit a query: 0 where one is the query, then where one begins with it, then a word of one. */
function misfitOf(names: string, query: string): number {
  const marks = [`${NAME_END}${query}${NAME_END}`, `${NAME_END}${query}`, ` ${query}`, query];
  const best = marks.findIndex((mark) => names.includes(mark));
  return best < 0 ? marks.length : best;
}

/** All names are searched as one string, which takes a few milliseconds for hundreds of thousands. */
export class LabelSearch {
  readonly #text: string;
  /** Where each label's names start. */
  readonly #starts: Uint32Array;

  constructor(labels: readonly DescribedLabel[]) {
    const lines = labels.map(({ label, name = '', names = {}, synonyms = [], notation = '' }) => {
      const all = new Set([label, name, ...Object.values(names), ...synonyms, notation].filter(Boolean));
      return `${NAME_END}${[...all].map(searchable).join(NAME_END)}${NAME_END}${LABEL_END}`;
    });
    this.#starts = new Uint32Array(lines.length + 1);
    for (const [at, { length }] of lines.entries()) this.#starts[at + 1] = this.#starts[at] + length;
    this.#text = lines.join('');
  }

  /** The places of the labels that have every word of a query, best first, and then those with the most papers. */
  find(text: string, papersAt: (place: number) => number): number[] {
    const query = searchable(text);
    const [longest = '', ...others] = query.split(' ').sort((a, b) => b.length - a.length);
    const found: { place: number; misfit: number; papers: number }[] = [];
    for (let place = 0; place + 1 < this.#starts.length; place++) {
      const at = this.#text.indexOf(longest, this.#starts[place]);
      if (at < 0) break;
      while (this.#starts[place + 1] <= at) place++;
      const names = this.#text.slice(this.#starts[place], this.#starts[place + 1]);
      if (others.every((word) => names.includes(word)))
        found.push({ place, misfit: query ? misfitOf(names, query) : 0, papers: papersAt(place) });
    }
    return found.sort((a, b) => a.misfit - b.misfit || b.papers - a.papers).map(({ place }) => place);
  }
}

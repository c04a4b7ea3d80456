// A made-up paper, put together at random from the titles, sentences, names and references of the training data. It
// records every piece of text that it hands out with its label, so the labels of the typeset lines are known.
import { join } from 'node:path';
import { type Random, shuffle } from '#src/core/metrics/random.js';
import type { LineLabel } from '#src/core/segment/labels/labels.js';
import { readRecords } from '../sources.js';
import type { Gold, Part } from './gold.js';

export interface Stock {
  papers: { title: string; sentences: string[] }[];
  names: string[];
  affiliations: string[];
  references: string[];
}

/** What pdfTeX sets in any font, and needs no escape but for % and &. */
const PLAIN = /^[\w\s.,;:()'’“”/%&?!+=–-]+$/;
const isPlain = (text: string): boolean => PLAIN.test(text) && !text.includes('_');

export function readStock(folder: string): Stock {
  const texts = (file: string, least: number): string[] =>
    readRecords(join(folder, file)).flatMap(({ text }) =>
      isPlain(text as string) && (text as string).length > least ? (text as string) : [],
    );
  const papers = (readRecords(join(folder, 'fields/train.jsonl.gz')) as { title: string; abstract: string }[])
    .filter(({ title, abstract }) => isPlain(title + abstract) && !/©|copyright|\(c\)/i.test(abstract))
    .map(({ title, abstract }) => ({
      title: title.replace(/\.$/, ''),
      sentences: abstract.split(/(?<=[a-z]{3}\.) (?=[A-Z][a-z])/),
    }))
    .filter(({ sentences }) => sentences.length >= 5 && sentences.every(({ length }) => length > 40));
  const names = ['pdfs', 'articles', 'wild'].flatMap((name) =>
    readRecords(join(folder, name, 'train.jsonl')).flatMap(({ authors = [] }) => authors as string[]),
  );
  return {
    papers,
    names: names.filter((name) => /^[A-Za-zéüöáí. -]+ [A-Z][a-zéüöáí-]+$/.test(name)),
    affiliations: texts('references/affiliations.jsonl.gz', 30),
    references: texts('references/train.jsonl.gz', 50).filter((text) => /^[A-Z]/.test(text) && !/ [,.]/.test(text)),
  };
}

export function escaped(text: string): string {
  return text.replace(/[%&]/g, '\\$&').replace(/\s+/g, ' ');
}

export class Manuscript {
  readonly title: string;
  readonly authors: string[];
  readonly #stock: Stock;
  readonly #random: Random;
  readonly #parts: Part[] = [];

  constructor(stock: Stock, random: Random) {
    this.#stock = stock;
    this.#random = random;
    const { title } = this.pick(stock.papers);
    this.title = title.includes(':') || this.chance(0.85) ? title : `${this.phrase(2, 3)}: ${title}`;
    this.authors = this.some(this.pick([1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 12]), () => this.name());
  }

  get gold(): Gold {
    return { title: this.title, authors: this.authors, parts: this.#parts };
  }

  chance(share: number): boolean {
    return this.#random() < share;
  }

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    return least + Math.floor(this.#random() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return shuffle([...items], this.#random);
  }

  some<Item>(count: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  /** Records text under a label, and gives it as TeX. */
  say(label: LineLabel, text: string): string {
    this.#parts.push({ label, text });
    return escaped(text);
  }

  name(): string {
    const [given, family] = this.some(2, () => this.pick(this.#stock.names).split(' '));
    return [...given.slice(0, -1), family.at(-1)].join(' ');
  }

  sentences(least: number, most: number): string {
    return this.some(this.between(least, most), () => this.pick(this.pick(this.#stock.papers).sentences.slice(1))).join(
      ' ',
    );
  }

  /** A few words in a row from some title, the first with a capital. */
  phrase(least: number, most: number): string {
    const words = this.pick(this.#stock.papers)
      .title.replace(/[^A-Za-z -]/g, '')
      .split(' ')
      .filter(Boolean);
    const phrase = words
      .slice(0, this.between(least, most))
      .join(' ')
      .replace(/( (?:of|the|and|in|for|a|an|on|to|with))+$/i, '');
    return phrase.length > 5 && !/^(?:an?|the|on) \S+$/i.test(phrase)
      ? phrase[0].toUpperCase() + phrase.slice(1)
      : this.phrase(least, most + 1);
  }

  affiliation(): string {
    return this.pick(this.#stock.affiliations);
  }

  reference(): string {
    return this.pick(this.#stock.references);
  }

  email(): string {
    return `${this.pick(this.authors)
      .toLowerCase()
      .replace(/[^a-z]/g, '')
      .slice(-7)}@example.${this.pick(['org', 'edu'])}`;
  }

  abstract(): string {
    return this.say('abstract', this.sentences(3, 9));
  }

  keywords(separator = ', '): string {
    return this.say('keywords', this.some(this.between(3, 6), () => this.phrase(1, 3).toLowerCase()).join(separator));
  }
}

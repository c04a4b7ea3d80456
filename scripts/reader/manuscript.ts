// A made-up paper, put together at random from the titles, sentences, names and references of the training data. Each
// piece of text that it generates is recorded with its label, so the labels of the typeset lines are known.
import { join } from 'node:path';
import { type Random, shuffle } from '#src/core/metrics/random.js';
import type { LineLabel } from '#src/core/segment/labels/labels.js';
import { hasForeignParticles } from '#src/core/text/language.js';
import type { MarkedString } from '../references/styles.js';
import { readRecords } from '../sources.js';
import type { Gold, GoldPart } from './gold.js';

/** The real titles, sentences, names and references that made-up papers are put together from. */
export interface Stock {
  papers: { title: string; sentences: string[] }[];
  names: string[];
  affiliations: string[];
  references: string[];
  journals: string[];
  proceedings: string[];
  /** Titles in languages other than English. */
  foreignTitles: string[];
}

/** The characters that pdfTeX can set in any font. Of these, only % and & need escaping. */
const PLAIN = /^[\wáàãâäçéèêíóôõöúüñß\s.,;:()'’“”/%&?!+=–-]+$/;
const isPlain = (text: string): boolean => PLAIN.test(text) && !text.includes('_');

/** First words that make a title look like a note. */
const FALSE_STARTS = ['Email', 'Correspondence', 'Received', 'Published', 'Copyright', 'Abstract', 'Editorial'];
/** Family names that are also words of addresses, mastheads and titles. */
const WORD_NAMES =
  `Bank Board Box Bridge Center Chapter Church City College Court Field Hall House Lane Law March Marks May
  Page Park Paper Post Press Price Road School Square State Street Temple Title West Wood Young`.split(/\s+/);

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
  const marked = readRecords(join(folder, 'references/train.jsonl.gz')) as unknown as MarkedString[];
  const fieldValues = (field: string, references = marked): string[] =>
    references.flatMap(({ text, spans }) =>
      spans.flatMap(([start, end, label]) => (label === field ? text.slice(start, end) : [])).filter(isPlain),
    );
  const cited = fieldValues('author').flatMap(
    (list) =>
      list.match(/(?<=^|, |and )[A-Z][a-z]{2,} (?:[A-Z]\. )?[A-Z][a-z]+(?=, [A-Z][a-z]+ [A-Z]|,? and |$)/g) ?? [],
  );
  const articles = marked.filter(({ spans }) => spans.some(([, , label]) => label === 'volume'));
  return {
    papers,
    names: [...names, ...cited].filter((name) => /^[A-Za-zéüöáí. -]+ [A-Z][a-zéüöáí-]+$/.test(name)),
    journals: [...new Set(fieldValues('venue', articles))].filter((name) => /^[A-Z][A-Za-z.& -]{4,60}$/.test(name)),
    proceedings: fieldValues('venue').filter((name) =>
      /^(?:Proc|\d|[A-Z]).*(?:Conference|Meeting|Workshop|Symposium|Convention)/.test(name),
    ),
    foreignTitles: fieldValues('title').filter((title) => title.length > 45 && hasForeignParticles(title)),
    affiliations: texts('references/affiliations.jsonl.gz', 30).filter(
      (text) => /^[A-Z].*,.*[\w.]$/.test(text) && !/ and$/.test(text),
    ),
    references: texts('references/train.jsonl.gz', 50).filter((text) => /^[A-Z]/.test(text) && !/ [,.]/.test(text)),
  };
}

export function escaped(text: string): string {
  return text.replace(/[%&]/g, '\\$&').replace(/\s+/g, ' ');
}

function inTitleCase(phrase: string): string {
  return phrase.replace(/\b[a-z](?=[a-z]{3})/g, (letter) => letter.toUpperCase());
}

export class Manuscript {
  readonly title: string;
  /** The size of the title as a multiple of the text's size, for styles that do not fix it. */
  readonly titleScale: number;
  readonly authors: string[];
  /** A consortium that is an author, alone or after the people. */
  readonly group: string | undefined;
  readonly publication: { venue: string; year: number; volume: number; issue: number; page: number; doi: string };
  readonly #stock: Stock;
  readonly #random: Random;
  readonly #parts: GoldPart[] = [];
  readonly #tables: string[][][] = [];

  constructor(stock: Stock, random: Random) {
    this.#stock = stock;
    this.#random = random;
    const found = this.pick(stock.papers).title;
    const title = this.chance(0.05) ? `${this.pick(FALSE_STARTS)} ${found}` : found;
    this.title = title.includes(':') || this.chance(0.85) ? title : `${this.phrase(2, 3)}: ${title}`;
    this.titleScale = this.pick([1, 1.15, 1.3, 1.5, 1.7, 1.9, 2.2, 2.6]);
    const kind = this.pick(['Collaboration', 'Consortium', 'Study Group', 'Investigators', 'Network', 'Project Team']);
    const subject = this.chance(0.5) ? this.phrase(1, 1).slice(0, 5).toUpperCase() : inTitleCase(this.phrase(2, 3));
    this.group = this.chance(0.1) ? `${subject} ${kind}` : undefined;
    const count = this.group && this.chance(0.4) ? 0 : this.pick([1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 12]);
    const hasInitials = this.chance(0.15);
    this.authors = this.repeat(count, () => (hasInitials ? this.name().replace(/\p{Ll}+\.? /gu, '. ') : this.name()));
    const [year, volume, page] = [
      this.between(1955, 2026),
      this.between(1, 120),
      this.between(1, this.pick([300, 2400])),
    ];
    this.publication = { venue: this.journal(), year, volume, issue: this.between(1, 12), page, doi: this.doi(year) };
  }

  get gold(): Gold {
    const { venue, year, volume, issue, page, doi } = this.publication;
    const locator = { volume: `${volume}`, issue: `${issue}`, pages: [`${page}`] };
    const groups = this.group ? [this.group] : [];
    return {
      title: this.title,
      authors: this.authors,
      groups,
      venue,
      year,
      locator,
      doi,
      parts: this.#parts,
      ...(this.#tables.length > 0 && { tables: this.#tables }),
    };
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

  repeat<Item>(count: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  /** Records text in the gold under a label, and returns it escaped for TeX. */
  emit(label: LineLabel, text: string): string {
    this.#parts.push({ label, text });
    return escaped(text);
  }

  /** Records a table in the gold, and returns its cells escaped for TeX. */
  table(rows: string[][]): string[][] {
    this.#tables.push(rows);
    return rows.map((cells) => cells.map((text) => this.emit('table', text)));
  }

  name(): string {
    const [given, family] = this.repeat(2, () => this.pick(this.#stock.names).split(' '));
    return [...given.slice(0, -1), this.chance(0.04) ? this.pick(WORD_NAMES) : family.at(-1)].join(' ');
  }

  journal(): string {
    const subject = inTitleCase(this.phrase(1, 3));
    return this.chance(0.75)
      ? this.pick(this.#stock.journals)
      : this.pick([`Journal of ${subject}`, `${subject} Review`, `${subject} Letters`, `Advances in ${subject}`]);
  }

  doi(year = this.between(2000, 2024)): string {
    const [letters, number] = [
      this.phrase(1, 1).slice(0, 4).toLowerCase().replace(/\W/g, ''),
      this.between(100, 99_999),
    ];
    const rest = this.pick([`${letters}.${year}.${number}`, `${letters}.${number}`, `s${number}-020-${year}-x`]);
    return `10.${this.between(1000, 9999)}/${rest}`;
  }

  proceedings(): string {
    return this.pick(this.#stock.proceedings);
  }

  foreignTitle(): string {
    return this.pick(this.#stock.foreignTitles);
  }

  sentences(least: number, most: number): string {
    return this.repeat(this.between(least, most), () =>
      this.pick(this.pick(this.#stock.papers).sentences.slice(1)),
    ).join(' ');
  }

  /** The first few words of a random title, starting with a capital. */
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
    if (this.chance(0.92)) return this.pick(this.#stock.references);
    const author = this.pick(this.#stock.affiliations).split(',')[0];
    return `${author}${this.pick(['. ', ' (2019). ', ', '])}${this.phrase(2, 6)}. ${this.between(1990, 2024)}.`;
  }

  email(): string {
    return `${(this.pick(this.authors) ?? 'office')
      .toLowerCase()
      .replace(/[^a-z]/g, '')
      .slice(-7)}@example.${this.pick(['org', 'edu'])}`;
  }

  abstract(): string {
    return this.emit('abstract', this.sentences(3, 9));
  }

  keywords(separator = ', '): string {
    return this.emit(
      'keywords',
      this.repeat(this.between(3, 6), () => this.phrase(1, 3).toLowerCase()).join(separator),
    );
  }
}

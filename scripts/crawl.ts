// Builds a synthetic crawl from real papers, with a bibliography and ground truth, for the trials and the benchmark.
import { type Random, seededRandom } from '#src/core/metrics/random.js';

export interface Original {
  id: string;
  title: string;
  abstract: string;
  /** If absent, authors are made up. */
  authors?: string[];
}

type CrawledWork = Required<Original> & { venue: string };

export interface Crawl {
  documents: Record<string, unknown>[];
  bibliography: Omit<CrawledWork, 'id' | 'abstract'>[];
  /** The ids of the documents that the bibliography lists. */
  listed: Set<string>;
  /** Pairs of a copy's id and its original's id. */
  copies: [string, string][];
  /** The true citations, each as "sourceId targetId". */
  edges: Set<string>;
}

const SYLLABLES = 'an ber chen dó er fa gü ha ito jo ka li mar no ov pe ra son ta u vi wang yu zh'.split(' ');
const VENUES = ['VLDB', 'ICSE', 'Journal of Examples', 'NeurIPS', 'Physical Example Letters'];
const ENDINGS = [' in Large Networks', ': A Second Look', ' Revisited', ' with Missing Data'];

function pick<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)];
}

function madeUpAuthors(random: Random): string[] {
  const name = (parts: number): string =>
    Array.from({ length: parts }, () => pick(SYLLABLES, random))
      .join('')
      .replace(/^./, (letter) => letter.toUpperCase());
  return Array.from({ length: pick([1, 2, 2, 3, 4, 7], random) }, () => `${name(2)} ${name(pick([2, 3], random))}`);
}

function wrap(text: string, width: number): string {
  return text.replace(new RegExp(`(.{1,${width}})(?: |$)`, 'g'), '$1\n').trim();
}

/** Randomly changes a title's case or hyphenation. */
function respell(title: string, random: Random): string {
  const ways = [
    title,
    title,
    title.toUpperCase(),
    title.toLowerCase(),
    title.replaceAll('-', ' '),
    title.replaceAll('-', '–'),
    title.replace(/(\p{Ll}{4})(\p{Ll}{4})/u, '$1- $2'),
  ];
  return pick(ways, random);
}

function reference({ title, authors, venue }: CrawledWork, random: Random): string {
  const names = authors.map((name) => ({ initial: name[0], family: name.split(' ').at(-1) }));
  const shown = respell(title, random);
  const styles = [
    `${authors.join(', ')}. 2011. ${shown}. In ${venue}, pages 1–9.`,
    `${names.map(({ initial, family }) => `${initial}. ${family}`).join(', ')}, “${shown},” ${venue}, 2011.`,
    `${names.map(({ initial, family }) => `${family}, ${initial}.`).join(', ')}: ${shown}. In: ${venue} (2011)`,
    `${names[0].family} et al. (2011) ${shown}. ${venue} 4(2)`,
    `${names.map(({ initial, family }) => `${family} ${initial}`).join(', ')}. ${shown}. ${venue}. 2011;4:1-9.`,
  ];
  return pick(styles, random);
}

function changeWords(text: string, share: number, random: Random): string {
  return text.replace(/\S+/g, (word) => (random() < share ? pick(SYLLABLES, random) : word));
}

/**
 * Renders a work as fields or as plain text. It may lack authors or have a venue line above its title, and its
 * introduction mentions another paper.
 */
function makeDocument(
  { id, title, abstract, authors, venue }: CrawledWork,
  cited: CrawledWork,
  random: Random,
): Record<string, unknown> {
  const [shown, byline] = [respell(title, random), random() < 0.85 ? authors : []];
  const introduction = `We build on “${cited.title}” by ${cited.authors.join(' and ')}, and go further.`;
  const lines = [
    random() < 0.3 ? `${venue} 2011\n` : '',
    wrap(shown, 60),
    '',
    byline.join(', '),
    '',
    'Abstract',
    wrap(abstract, 80),
    '',
    '1 Introduction',
    wrap(introduction, 80),
  ];
  return random() < 0.5
    ? { id, title: shown, authors: byline, abstract, introduction }
    : { id, text: lines.join('\n').trim() };
}

/** `files` are papers that are added to the crawl separately. Here they are only listed and cited. */
export function makeCrawl(originals: readonly Original[], files: readonly Original[], seed: number): Crawl {
  const random = seededRandom(seed);
  const works = [...originals, ...files].map(
    (it): CrawledWork => ({
      ...it,
      authors: it.authors?.length ? it.authors : madeUpAuthors(random),
      venue: pick(VENUES, random),
    }),
  );
  const crawl: Crawl = { documents: [], bibliography: [], listed: new Set(), copies: [], edges: new Set() };
  for (const [index, work] of works.entries()) {
    const { id, title, authors, venue } = work;
    const start = title.split(' ').slice(0, -2).join(' ');
    const nearMisses = [
      { title: start, authors, venue },
      { title: `${title}${pick(ENDINGS, random)}`, authors, venue },
    ];
    const isListed = random() < 0.4;
    if (isListed) crawl.listed.add(id);
    crawl.bibliography.push(
      ...(isListed
        ? [{ title: `${title}.`, authors, venue }]
        : start && random() < 0.5
          ? [pick(nearMisses, random)]
          : []),
    );
    if (index >= originals.length) continue;

    // A few papers get most of the citations.
    const cited = Array.from({ length: 4 }, () => works[Math.floor((1 - random() ** 3) * (works.length - 1))]).filter(
      (other) => other !== work,
    );
    for (const other of cited) crawl.edges.add(`${id} ${other.id}`);
    const other = pick(works, random);
    const missed = [
      { ...other, title: `${other.title}${pick(ENDINGS, random)}` },
      { ...other, authors: madeUpAuthors(random) },
    ];
    const references = [...cited, pick(missed, random)].map((it) => reference(it, random));
    const document = { ...makeDocument(work, pick(works, random), random), references };
    crawl.documents.push(document);
    if (random() > 0.1) continue;
    const field = 'text' in document ? 'text' : 'abstract';
    const text = Reflect.get(document, field) as string;
    const kept = field === 'text' ? text.indexOf('\nAbstract') : 0;
    crawl.documents.push({
      ...document,
      id: `${id}-copy`,
      [field]: text.slice(0, kept) + changeWords(text.slice(kept), 0.02, random),
    });
    crawl.copies.push([`${id}-copy`, id]);
    if (isListed) crawl.listed.add(`${id}-copy`);
  }
  return crawl;
}

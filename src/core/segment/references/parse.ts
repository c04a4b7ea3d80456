// A reference's text to its fields.
import { type Crf, createCrfLabeller } from '../../learn/learners/crf.js';
import type { Warning } from '../../paper/paper.js';
import { emptyReference, type Person, type Reference } from '../../paper/record.js';
import { charactersIn, RepeatAllowance } from '../../paper/repeats.js';
import type { WordList } from '../layout/joiner.js';
import { peopleIn } from './people.js';
import { featuresOf, tokensOf } from './tokens.js';

export const FIELDS = [
  'author',
  'editor',
  'title',
  'venue',
  'year',
  'volume',
  'issue',
  'pages',
  'publisher',
  'place',
  'note',
  'address',
] as const;
export type Field = (typeof FIELDS)[number];

/**
 * The CRF has two labels for each field: 2n inside field n, and 2n + 1 between it and the next, so that it remembers
 * which field came last. Two more labels are for what precedes all fields, and for text that is no reference.
 */
export const [BEFORE_FIELDS, PROSE, LABEL_COUNT] = [0, 1, 2].map((more) => 2 * FIELDS.length + more);

export interface ReferenceParts {
  referenceParser: Crf;
  isWord: WordList;
}

/** Lists of hundreds of authors come to less. */
export const MOST_REFERENCE_CHARACTERS = 5000;

const DOI = /(?<![\d.])10\.\d{4,9}\/[^\s"]*[^\s".,;]/;
const URL = /(?:https?:\/\/|www\.)\S*[^\s.,;>\]]/;
const ARXIV =
  /(?:arxiv(?:\.org\/(?:abs|pdf)\/|[\s:.,]{1,3}(?:preprint |e-prints?,? )?(?:arxiv:\s?)?)|\babs\/)(\d{4}\.\d{4,5})|\b((?:[a-z]{2,5}-[a-z]{2,3}|math|cs|physics|nlin)(?:\.[A-Z]{2})?\/\d{7})\b/i;
/** Where a line's end has split an address: after a mark that cannot end one, or before what can only be its rest. */
const SPLIT_ADDRESS =
  /((?:https?:|www\.|doi\.org|\b10\.\d{4,9}\/|(?<=doi:? ?)10\.)\S{0,200}) (?:(?<=[/_=:-] )(?=[\w/]\S*[\d./]|[a-z\d]\S*$)|(?<=\. )(?=[a-z\d]\S*(?:\/|\d\.?$|\.\w))|(?=[./_-]\w))/gi;
const SAME_AUTHORS = /^(?:[—–_-]{2,}|—|idem\b|id\.(?=,)|ders\.)/i;
const SAME_WORK = /^(?:ibid|ibidem|id|ebd)\b\.?(?!, ?[\p{Lu}“‘"])/iu;
/** Chemists put several works under one number: "a) …; b) …". The fields are those of the first. */
const LETTERED_PARTS = /^\(?a\) ?(.*?)(?:[;.] \(?b\) .*)?$/;

export function withWholeAddresses(text: string): string {
  let whole = text;
  for (let i = 0; i < 3 && /https?:|www\.|10\./.test(whole); i++) whole = whole.replace(SPLIT_ADDRESS, '$1');
  return whole;
}

function balanced(text: string): string {
  const count = (bracket: string): number => text.split(bracket).length;
  return text.endsWith(')') && count(')') > count('(') ? text.slice(0, -1) : text;
}

const labellers = new WeakMap<Crf, ReturnType<typeof createCrfLabeller>>();

/** The stretches of each field, in order. */
type Fields = Partial<Record<Field, string[]>>;

function fieldsIn(text: string, { referenceParser, isWord }: ReferenceParts): Fields {
  const tokens = tokensOf(text);
  const label = labellers.get(referenceParser) ?? createCrfLabeller(referenceParser);
  labellers.set(referenceParser, label);
  const labels = label(featuresOf(tokens, isWord));
  const fields: Fields = {};
  for (let start = 0, end = 1; start < tokens.length; start = end++) {
    while (end < tokens.length && labels[end] === labels[start]) end++;
    const field = labels[start] % 2 === 0 && FIELDS[labels[start] >> 1];
    if (!field) continue;
    const value = text.slice(tokens[start].start, tokens[end - 1].end);
    // The collections disagree on whether the last bracket of "Medicine (Baltimore)" is in the field.
    const isCut = tokens[end]?.text === ')' && value.lastIndexOf('(') > value.lastIndexOf(')');
    fields[field] = [...(fields[field] ?? []), isCut ? text.slice(tokens[start].start, tokens[end].end) : value];
  }
  return fields;
}

/** The first stretch of a field is its value, unless it is shorter than this and a much longer one follows. */
const SHORTEST_SURE = 15;

function trimmed(values: readonly string[] | undefined): string | null {
  const value = values?.reduce((a, b) => (a.length < SHORTEST_SURE && b.length > 2 * a.length ? b : a));
  const bare = value?.replace(/^[\s.,;:]+|[\s.,;:]+$/g, '').replace(/^["“‘'](.*?),?["”’']$/, '$1');
  return bare && /[\p{L}\d]/u.test(bare) ? balanced(bare) : null;
}

/** Where no year is labelled, it is most often the volume of "Sample Lett 2020:12" or the end of "A report, 2020". */
function yearIn({ year = [], volume = [], title = [], venue = [] }: Fields): string | undefined {
  const labelled = /(?:1[4-9]|20)\d\d/.exec(year.join(' '))?.[0];
  return labelled ?? /(?<=^|[.,;] )(?:19|20)\d\d\b(?=$|[.,;])/m.exec([...volume, ...venue, ...title].join('\n'))?.[0];
}

/** A sentence or an address can be cut into fields too, but it lacks what tells a work from all others. */
function identifiesWork(reference: Reference): boolean {
  const { authors, editors, title, venue, year, volume, pages, publisher, place, doi, arxiv, url } = reference;
  const names = Number(authors.length + editors.length > 0) + Number(title !== null) + Number(venue !== null);
  const details = [year, volume, pages, publisher, place].filter(Boolean).length;
  const hasInitials = authors.some(({ given }) => /^\p{Lu}(?:\.|\p{Lu}|$)/u.test(given ?? ''));
  return names >= 1 && (names + details + Number(hasInitials) >= 3 || (doi ?? arxiv ?? url) !== null);
}

/** The reference before the one that is being parsed. */
interface Previous {
  reference: Reference;
  /** Its authors, without any that it added to a dash. After "Doe", "—— and Roe", the dash of "—— and Poe" is Doe. */
  leadAuthors: Person[];
}

/** Text that is no reference has no fields, but for any DOI, arXiv id or address in it. */
export function parseReference(text: string, parts: ReferenceParts, previous?: Previous): Reference {
  const before = previous?.reference;
  if (text.length > MOST_REFERENCE_CHARACTERS || !/[\p{L}\d]/u.test(text)) return emptyReference(text);
  if (SAME_WORK.test(text)) {
    const pages = /\d+(?:[–-]\d+)?(?=\.?$)/.exec(text.slice(-20))?.[0];
    return before ? { ...before, text, pages: pages ?? before.pages } : emptyReference(text);
  }
  const whole = withWholeAddresses(text.replace(LETTERED_PARTS, '$1'));
  const [doi, url, arxiv] = [DOI.exec(whole)?.[0], URL.exec(whole)?.[0], ARXIV.exec(whole)];
  const links = {
    doi: doi ? balanced(doi) : null,
    arxiv: arxiv?.[1] ?? arxiv?.[2] ?? null,
    url: url && !url.includes('doi.org/') ? balanced(url) : null,
  };
  const fields = fieldsIn(whole, parts);
  const year = yearIn(fields);
  const named = peopleIn(fields.author?.join('; ').replace(/^\d+ /, '') ?? '');
  const repeated = named.length > 0 ? previous?.leadAuthors : before?.authors;
  const reference = {
    text,
    authors: [...((SAME_AUTHORS.test(text) && repeated) || []), ...named],
    editors: peopleIn(fields.editor?.[0].replace(/\(?\b(?:eds?|editors?|edited by|hrsg)\b\.?\)?/gi, '') ?? ''),
    title: trimmed(fields.title),
    venue: trimmed(fields.venue)?.replace(/^[Ii]n:? (?=\p{Lu})/u, '') ?? null,
    year: year ? Number(year) : null,
    volume: trimmed(fields.volume?.slice(0, 1))?.replace(/^(?:vol(?:ume)?|v)\b\.? ?/i, '') ?? null,
    issue: trimmed(fields.issue),
    pages: trimmed(fields.pages?.slice(0, 1))?.replace(/^(?:pp?|pages?)\b\.? ?/i, '') ?? null,
    publisher: trimmed(fields.publisher),
    place: trimmed(fields.place),
    ...links,
  };
  return identifiesWork(reference) ? reference : { ...emptyReference(text), ...links };
}

/** "Ibid." and a dash for the authors take what they stand for from the reference before. */
export function parseReferences(
  texts: readonly string[],
  parts: ReferenceParts,
): { references: Reference[]; warnings: Warning[] } {
  const allowance = new RepeatAllowance(charactersIn(texts));
  let previous: Previous | undefined;
  const references = texts.map((text) => {
    const repeats = SAME_AUTHORS.test(text) || SAME_WORK.test(text);
    const repeated = SAME_WORK.test(text) ? previous?.reference : previous?.reference.authors;
    const known = repeats && previous && allowance.allows(JSON.stringify(repeated).length) ? previous : undefined;
    const reference = parseReference(text, parts, known);
    previous = { reference, leadAuthors: known?.leadAuthors ?? reference.authors };
    return reference;
  });
  return { references, warnings: allowance.warnings('authors and works that "Ibid." or a dash stands for') };
}

// Parses a reference's text into its fields.
import { type Crf, createCrfLabeller } from '../../learn/learners/crf.js';
import type { Warning } from '../../paper/paper.js';
import { emptyReference, type Person, type Reference } from '../../paper/record.js';
import { RepeatAllowance, sumTextLengths } from '../../paper/repeats.js';
import type { WordList } from '../layout/joiner.js';
import { peopleIn } from './people.js';
import { referenceFeatures, tokenizeReference } from './tokens.js';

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
 * The CRF has two labels for each field: 2n inside field n, and 2n + 1 between field n and the next field, so that the
 * CRF remembers which field came last. Two more labels are for text before the first field, and for text that is not a
 * reference.
 */
export const [BEFORE_FIELDS, PROSE, LABEL_COUNT] = [0, 1, 2].map((more) => 2 * FIELDS.length + more);

export interface ReferenceParts {
  referenceParser: Crf;
  isWord: WordList;
}

/** Even a reference with hundreds of authors is shorter than this. */
export const MOST_REFERENCE_CHARACTERS = 5000;

const DOI = /(?<![\d.])10\.\d{4,9}\/[^\s"]*[^\s".,;]/;
const URL = /(?:https?:\/\/|www\.)\S*[^\s.,;>\]]/;
const ARXIV =
  /(?:arxiv(?:\.org\/(?:abs|pdf)\/|[\s:.,]{1,3}(?:preprint |e-prints?,? )?(?:arxiv:\s?)?)|\babs\/)(\d{4}\.\d{4,5})|\b((?:[a-z]{2,5}-[a-z]{2,3}|math|cs|physics|nlin)(?:\.[A-Z]{2})?\/\d{7})\b/i;
/**
 * Matches the space that a line break left in a URL or DOI: after a character that cannot end an address, or before
 * text that can only be the rest of an address.
 */
const SPLIT_ADDRESS =
  /((?:https?:|www\.|doi\.org|\b10\.\d{4,9}\/|(?<=doi:? ?)10\.)\S{0,200}) (?:(?<=[/_=:-] )(?=[\w/]\S*[\d./]|[a-z\d]\S*$)|(?<=\. )(?=[a-z\d]\S*(?:\/|\d\.?$|\.\w))|(?=[./_-]\w))/gi;
const SAME_AUTHORS = /^(?:[—–_-]{2,}|—|idem\b|id\.(?=,)|ders\.)/i;
const SAME_WORK = /^(?:ibid|ibidem|id|ebd)\b\.?(?!, ?[\p{Lu}“‘"])/iu;
/** Chemists put several works under one number: "a) …; b) …". The fields are those of the first. */
const LETTERED_PARTS = /^\(?a\) ?(.*?)(?:[;.] \(?b\) .*)?$/;

/** Removes the spaces that line breaks left inside URLs and DOIs. */
export function withWholeAddresses(text: string): string {
  let whole = text;
  for (let i = 0; i < 3 && /https?:|www\.|10\./.test(whole); i++) whole = whole.replace(SPLIT_ADDRESS, '$1');
  return whole;
}

function withoutUnopenedBracket(text: string): string {
  const count = (bracket: string): number => text.split(bracket).length;
  return text.endsWith(')') && count(')') > count('(') ? text.slice(0, -1) : text;
}

const labellers = new WeakMap<Crf, ReturnType<typeof createCrfLabeller>>();

/** For each field, the runs of text that have its label, in order. */
type LabelledFields = Partial<Record<Field, string[]>>;

function fieldsIn(text: string, { referenceParser, isWord }: ReferenceParts): LabelledFields {
  const tokens = tokenizeReference(text);
  const label = labellers.get(referenceParser) ?? createCrfLabeller(referenceParser);
  labellers.set(referenceParser, label);
  const labels = label(referenceFeatures(tokens, isWord));
  const fields: LabelledFields = {};
  for (let start = 0, end = 1; start < tokens.length; start = end++) {
    while (end < tokens.length && labels[end] === labels[start]) end++;
    const field = labels[start] % 2 === 0 && FIELDS[labels[start] >> 1];
    if (!field) continue;
    const value = text.slice(tokens[start].start, tokens[end - 1].end);
    // The training sets disagree on whether the last bracket of "Medicine (Baltimore)" is in the field, so it is added
    // here.
    const isCut = tokens[end]?.text === ')' && value.lastIndexOf('(') > value.lastIndexOf(')');
    fields[field] = [...(fields[field] ?? []), isCut ? text.slice(tokens[start].start, tokens[end].end) : value];
  }
  return fields;
}

/** A field's first run of text is its value, unless that run is shorter than this and a much longer run follows. */
const SHORTEST_SURE = 15;

function cleanValue(values: readonly string[] | undefined): string | null {
  const value = values?.reduce((a, b) => (a.length < SHORTEST_SURE && b.length > 2 * a.length ? b : a));
  const stripped = value?.replace(/^[\s.,;:]+|[\s.,;:]+$/g, '').replace(/^["“‘'](.*?),?["”’']$/, '$1');
  return stripped && /[\p{L}\d]/u.test(stripped) ? withoutUnopenedBracket(stripped) : null;
}

/**
 * The year. If none is labelled, it was most often taken for a volume ("Sample Lett 2020:12") or for the end of a title
 * ("A report, 2020").
 */
function yearIn({ year = [], volume = [], title = [], venue = [] }: LabelledFields): string | undefined {
  const labelled = /(?:1[4-9]|20)\d\d/.exec(year.join(' '))?.[0];
  return labelled ?? /(?<=^|[.,;] )(?:19|20)\d\d\b(?=$|[.,;])/m.exec([...volume, ...venue, ...title].join('\n'))?.[0];
}

/**
 * Whether the fields are enough to identify a work. A sentence or an address can be split into fields too, but has too
 * few.
 */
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
  /** The authors that a dash stands for. After "Doe" and "—— and Roe", the dash in "—— and Poe" is Doe alone. */
  leadAuthors: Person[];
}

/** Parses one reference. Text that is not a reference gets no fields, except for any DOI, arXiv id or URL in it. */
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
    doi: doi ? withoutUnopenedBracket(doi) : null,
    arxiv: arxiv?.[1] ?? arxiv?.[2] ?? null,
    url: url && !url.includes('doi.org/') ? withoutUnopenedBracket(url) : null,
  };
  const fields = fieldsIn(whole, parts);
  const year = yearIn(fields);
  const named = peopleIn(fields.author?.join('; ').replace(/^\d+ /, '') ?? '');
  const repeated = named.length > 0 ? previous?.leadAuthors : before?.authors;
  const reference = {
    text,
    authors: [...((SAME_AUTHORS.test(text) && repeated) || []), ...named],
    editors: peopleIn(fields.editor?.[0].replace(/\(?\b(?:eds?|editors?|edited by|hrsg)\b\.?\)?/gi, '') ?? ''),
    title: cleanValue(fields.title),
    venue: cleanValue(fields.venue)?.replace(/^[Ii]n:? (?=\p{Lu})/u, '') ?? null,
    year: year ? Number(year) : null,
    volume: cleanValue(fields.volume?.slice(0, 1))?.replace(/^(?:vol(?:ume)?|v)\b\.? ?/i, '') ?? null,
    issue: cleanValue(fields.issue),
    pages: cleanValue(fields.pages?.slice(0, 1))?.replace(/^(?:pp?|pages?)\b\.? ?/i, '') ?? null,
    publisher: cleanValue(fields.publisher),
    place: cleanValue(fields.place),
    ...links,
  };
  return identifiesWork(reference) ? reference : { ...emptyReference(text), ...links };
}

/** Parses a list. "Ibid." and a dash in place of the authors are filled in from the previous reference. */
export function parseReferences(
  texts: readonly string[],
  parts: ReferenceParts,
): { references: Reference[]; warnings: Warning[] } {
  const allowance = new RepeatAllowance(sumTextLengths(texts));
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

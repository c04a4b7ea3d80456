// The entries of a JATS reference list. Most are tagged field by field. The rest go to the parser that PDFs use.
import { emptyReference, type Person, type Reference } from '../../paper/record.js';
import { parseReference, type ReferenceParts } from '../../segment/references/parse.js';
import type { LinkTargets } from './citations.js';
import { readLabelText, readPageRange, readPersonName, readPubId, readTextLine, readYearElement } from './text.js';
import { childrenNamed, find, findAll, type XmlElement } from './xml.js';

const NAMES = ['name', 'string-name', 'collab'];
const CITATIONS = ['element-citation', 'mixed-citation', 'citation', 'nlm-citation'];
const HOLDS_FIELDS = /citation$|^(?:ref|person-group|string-name|date|comment)$/;
/**
 * The most works that one entry may stand for, since every link to the entry lists them all. No real entry has more
 * works than the alphabet has letters.
 */
const MOST_WORKS_CITED = 26;

function readPeople(citation: XmlElement, role: 'author' | 'editor'): Person[] {
  const groups = childrenNamed(citation, 'person-group').filter(({ attributes }) =>
    (attributes['person-group-type'] ?? 'author').includes(role),
  );
  return [...groups, ...(role === 'author' ? [citation] : [])]
    .flatMap((group) => childrenNamed(group, ...NAMES))
    .flatMap((name) => readPersonName(name) ?? []);
}

/** Composes the text of an entry that has only tagged fields. */
function composeReferenceText({
  authors,
  title,
  venue,
  year,
  volume,
  issue,
  pages,
  publisher,
  doi,
  url,
}: Reference): string {
  const names = authors.map(({ given, family }) => `${family} ${given ?? ''}`.trim()).join(', ');
  const place = `${year ?? ''}${volume ? `;${volume}` : ''}${issue ? `(${issue})` : ''}${pages ? `:${pages}` : ''}`;
  const sentences = [names, title, venue, publisher, place].flatMap((part) => part?.replace(/(?<=[^.?!])$/, '.') || []);
  return [...sentences, doi ? `doi:${doi}` : url].filter(Boolean).join(' ');
}

/** Whether a citation has text outside its tagged fields, as a printed entry has. */
function hasUntaggedText({ children }: XmlElement): boolean {
  return children.some((child) => typeof child === 'string' && child.trim());
}

/**
 * Inserts what a file leaves to the publisher's style sheet between tagged fields: a space, a comma, a dash or "et al."
 */
function withSeparators(element: XmlElement): XmlElement {
  if (element.name === 'etal' && !readTextLine(element)) return { ...element, children: ['et al.'] };
  if (!HOLDS_FIELDS.test(element.name)) return element;
  const parts = element.children.map((child) => (typeof child === 'string' ? child : withSeparators(child)));
  const children = parts.flatMap((part, i) => {
    const before = parts[i - 1];
    if (typeof part === 'string' || typeof before !== 'object') return part;
    if (before.name === 'fpage' && part.name === 'lpage') return ['–', part];
    if (NAMES.includes(before.name) && NAMES.includes(part.name)) return [', ', part];
    const isGlued =
      !/^su[bp]$/.test(part.name) && !/^su[bp]$/.test(before.name) && /^[\p{L}\d[(]/u.test(readTextLine(part) ?? '');
    return isGlued && !/[([–/-]$/.test(readTextLine(before) ?? '') ? [' ', part] : part;
  });
  return { ...element, children };
}

function printedText(citation: XmlElement): string {
  const text = readTextLine(withSeparators(citation), (element) => {
    if (element.name !== 'pub-id') return undefined;
    return element.attributes['pub-id-type'] === 'doi' ? ` ${readTextLine(element)} ` : '';
  });
  return text?.replace(/ ?,(?: ?,)*/g, ',').replace(/\bal\.\./g, 'al.') ?? '';
}

/** Reads one work. `forms` are its alternative citation elements, such as a tagged one and a printed one. */
function readReference(forms: XmlElement[]): Reference {
  const printed = forms.find(hasUntaggedText);
  const titled = forms.find((form) => find(form, 'source', 'article-title'));
  const citation = titled ?? printed ?? forms[0];
  const field = (...names: string[]): string | null => readTextLine(childrenNamed(citation, ...names)[0]);
  const [part, source] = [
    field('article-title', 'chapter-title', 'part-title', 'data-title'),
    field('source', 'conf-name'),
  ];
  const url = find(citation, 'ext-link', 'uri');
  const link = url?.attributes['xlink:href'] ?? readTextLine(url);
  const doi = readPubId(citation, 'pub-id', 'doi') ?? /10\.\d{4,9}\/\S+/.exec(link ?? '')?.[0] ?? null;
  // In a book, the source is the title. An article may lack a title too, in some styles, but it has a volume.
  const isBook = part === null && !field('volume');
  const reference = {
    ...emptyReference(''),
    authors: readPeople(citation, 'author'),
    editors: readPeople(citation, 'editor'),
    title: isBook ? source : part,
    venue: isBook ? null : source,
    year: readYearElement(citation),
    volume: field('volume'),
    issue: field('issue'),
    pages: readPageRange(citation),
    publisher: field('publisher-name'),
    place: field('publisher-loc'),
    doi,
    arxiv: readPubId(citation, 'pub-id', 'arxiv'),
    url: link && /^https?:/.test(link) && !link.includes('doi.org/') ? link : null,
  };
  return {
    ...reference,
    text: printed || !titled ? printedText(printed ?? citation) : composeReferenceText(reference),
  };
}

/** Whether two citations give one work, one field by field and the other as it is printed. */
function isSameWork(a: XmlElement, b: XmlElement): boolean {
  if (hasUntaggedText(a) === hasUntaggedText(b)) return false;
  const [printed, tagged] = (hasUntaggedText(a) ? [a, b] : [b, a]).map(
    (citation) =>
      new Set(
        printedText(citation)
          .toLowerCase()
          .match(/[\p{L}\d]{3,}/gu),
      ),
  );
  return [...tagged].filter((word) => printed.has(word)).length >= Math.min(tagged.size, printed.size) / 2;
}

/** Groups an entry's citation elements by work. Chemistry journals list several works under one number. */
function groupCitationsByWork(ref: XmlElement): XmlElement[][] {
  const works: XmlElement[][] = [];
  for (const citation of findAll(ref, 'citation-alternatives', ...CITATIONS)) {
    const last = works.at(-1);
    if (citation.name === 'citation-alternatives') works.push([...findAll(citation, ...CITATIONS), citation]);
    else if (last?.length === 1 && isSameWork(last[0], citation)) last.push(citation);
    else works.push([citation]);
  }
  return works.length > 0 ? works : [[ref]];
}

/** Reads the works in the reference lists, with their tagged fields, and the tables that resolve links to them. */
export function readJatsReferences(parts: XmlElement): { references: Reference[]; targets: LinkTargets } {
  const references: Reference[] = [];
  const targets = { byId: new Map<string, number[]>(), byNumber: new Map<string, number[]>(), numbers: [] as string[] };
  // The works under the current number. An empty entry "1" may stand for the entries "1a" and "1b" that follow it.
  let worksUnderNumber: number[] = [];
  for (const [position, ref] of findAll(parts, 'ref').entries()) {
    const number = readLabelText(ref)?.replace(/[[\]().\s]/g, '') || `${position + 1}`;
    const cited: number[] = [];
    const isPart = /\d[a-z]$/.test(number) && targets.byNumber.get(number.slice(0, -1)) === worksUnderNumber;
    if (!isPart) worksUnderNumber = cited;
    for (const forms of groupCitationsByWork(ref)) {
      const reference = readReference(forms);
      if (!reference.text) continue;
      const index = references.push(reference) - 1;
      targets.numbers.push(number);
      for (const { attributes } of forms) if (attributes.id) targets.byId.set(attributes.id, [index]);
      for (const works of new Set([cited, worksUnderNumber])) if (works.length < MOST_WORKS_CITED) works.push(index);
    }
    if (ref.attributes.id) targets.byId.set(ref.attributes.id, cited);
    if (!targets.byNumber.has(number)) targets.byNumber.set(number, cited);
  }
  return { references, targets };
}

/** Fills in missing fields by parsing the entry's text. Many files tag no field, or only the journal and the year. */
export function withUntaggedFields(tagged: Reference, parts: ReferenceParts): Reference {
  const hasPeople = tagged.authors.length + tagged.editors.length > 0;
  const hasSource = tagged.title !== null || tagged.venue !== null;
  if (hasPeople && hasSource) return tagged;
  const parsed = parseReference(tagged.text, parts);
  return {
    ...(hasSource ? tagged : parsed),
    authors: hasPeople ? tagged.authors : parsed.authors,
    title: tagged.title ?? parsed.title,
    year: tagged.year ?? parsed.year,
    doi: tagged.doi ?? parsed.doi,
  };
}

// Finds the paper's own DOI and arXiv id among those of the works, data and code that it cites.
import { FeatureTable } from '../../learn/learners/feature-table.js';
import type { ValueCandidate } from '../../learn/scoring/chooser.js';
import { groupedBy, highest, total } from '../../metrics/sums.js';
import type { Labels, LineLabel } from '../labels/labels.js';
import { isBelow } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { Layout, Line } from '../layout/line.js';
import { COPYRIGHT, EDITORIAL, ENTRY_NUMBER, isReferencesHeading } from '../wording.js';

/** Only the old SICI form has angle brackets in it. */
const DOI = /(?<![\d.])10\.\d{4,9}\/(?:[^\s"<>]{1,120}<[^\s<>]{1,60}>[^\s"<>]{1,30}|[^\s"<>|\u00a1-\uffff]{1,200})/;
/** What a publisher's URL may have after the DOI. */
const ADDRESS_END =
  /(?:\/(?:full|abstract|pdf|epdf|meta|html|fulltext|summary)|\.(?:pdf|html?|full)|[?#][\w=&%-]{4,}|\/)$/i;
const ARXIV = /\barXiv:\s?(\d{4}\.\d{4,5}|[a-z-]{4,9}(?:\.[A-Z]{2})?\/\d{7})/i;
/** The stamp that arXiv prints in the margin: the number, a version, and the category or the date. */
const ARXIV_STAMP = new RegExp(
  `^${ARXIV.source}(?:v\\d+)?(?:\\s*\\[[\\w.-]+\\]|\\s+\\d{1,2}\\s\\p{L}{3}\\s\\d{4}|$)`,
  'iu',
);
/** The made-up DOIs that come with templates. */
const PLACEHOLDER = /([nx])\1{3}|\/1122445\.1122456|^10\.(?:0000|475)\//i;
/** Words that point to another work, to data or to code. */
const POINTS_ELSEWHERE =
  /\b(?:data ?sets?|data (?:availability|available|are|is|and code)|data:|code|software (?:archive|repository)|see|cf|erratum|correction to|commentary|refers to|related article|deposited|archived|repository:|registration)\b/i;
/** Phrases that show for certain that the DOI after them belongs to a data set. */
const POINTS_TO_DATA = /\bdata (?:availability|are|is)\b|\b(?:deposited|archived) (?:at|in)\b/i;
const NAMES = /\p{Lu}\p{Ll}+,? \p{Lu}{1,2}[.,]|\p{Lu}\. \p{Lu}\p{Ll}+,|et al/u;
const OWN_CITATION = /\b(?:cite|citation|to link to)\b/i;
const DOI_LABEL = /^(?:doi\b|digital object identifier|(?:https?:\/\/)?(?:dx\.)?doi\.org\/)/i;
/** The registrants of Zenodo, Dryad, figshare, OSF and Dataverse. A few journals get their DOIs there too. */
const DATA_ARCHIVE = /^10\.(?:5281|5061|6084|17605|7910)\//;

/** Removes trailing punctuation, and closing brackets that the DOI did not open. */
function withoutClosers(doi: string): string {
  const trimmed = doi.replace(/[.,;:'’”]{1,5}$/, '');
  const count = (character: string): number => trimmed.split(character).length;
  const isUnopened =
    (/\)$/.test(trimmed) && count(')') > count('(')) || (/\]$/.test(trimmed) && count(']') > count('['));
  return isUnopened ? withoutClosers(trimmed.slice(0, -1)) : trimmed;
}

/** Whether a DOI at the end of a line continues in the next line. */
function continuesIn(text: string, next: string): boolean {
  const [word] = next.split(/\s/, 1);
  if (/^(?:https?:|www\.|\d{4}-\d{3}[\dX])/.test(word)) return false;
  if (/10\.(?:\d{4,9}(?:\/(?:\S*[/_-])?)?)?$/.test(text))
    return /^[\w/(]/.test(word) && !/^\p{Lu}\p{Ll}+:?$/u.test(word);
  if (!/10\.\d{4,9}\/\S*$/.test(text)) return false;
  return (
    /^[./_-]\w/.test(word) ||
    (text.endsWith('.') && /^(?:[a-z\d]|[A-Z]+\.)[\w./-]*\d[\w./)-]*$/.test(word) && (word === next || word.length > 5))
  );
}

function doiIn(text: string, next: string): string | null {
  const whole = continuesIn(text.slice(-120), next) ? text + next : text;
  // Some fonts lose the slash, and some typesetters put a space after it.
  const mended = whole
    .replace(/[‐-–−]/g, '-')
    .replace(/(doi[.:\s]{0,2}10\.\d{4,5})(?=[a-z])/i, '$1/')
    .replace(/(10\.\d{4,5}\/) (?=\S*\d)/, '$1');
  const found = DOI.exec(mended)?.[0];
  const doi = found && withoutClosers(withoutClosers(found).replace(ADDRESS_END, ''));
  return doi && !PLACEHOLDER.test(doi) && /\/./.test(doi) ? doi : null;
}

interface DoiMention {
  doi: string;
  line: Line;
  /** Undefined for a line that is not front matter, when only the first pass has run. */
  label: LineLabel | undefined;
  /** The text before the DOI, including the line above if the sentence starts there. */
  lead: string;
  /** The line directly above, or an empty string. */
  above: string;
  /** Whether the line starts with the DOI's label, such as "doi:", or stands under that label. */
  opensLine: boolean;
  /** The next line in reading order. */
  below: string;
  isUnderListHeading: boolean;
}

/** Bounds the work on a long reference list, which may have a DOI for each entry. */
const MOST_MENTIONS = 200;

function listHeadingAt(lines: readonly Line[]): number {
  const at = lines.findIndex(
    ({ text }) => text.length < 30 && /(?:ences|aphy|ited)$/i.test(text) && isReferencesHeading(text),
  );
  return at < 0 ? lines.length : at;
}

/** Finds the DOIs in some lines. Lines that are adjacent on the page must be adjacent in `lines`. */
function mentionsIn(lines: readonly Line[], lineLabel: (line: Line) => LineLabel | undefined): DoiMention[] {
  const isNear = (lower: Line | undefined, upper: Line | undefined): boolean =>
    lower !== undefined &&
    upper !== undefined &&
    isBelow(lower, upper) &&
    lower.baseline - upper.baseline < 1.6 * Math.max(lower.size, upper.size);
  let listAt: number | undefined;
  return lines.flatMap((line, i): DoiMention[] => {
    if (line.text.length > 400 || !line.text.includes('10.')) return [];
    const label = lineLabel(line);
    if (label === 'neighbour') return [];
    if (label === 'reference' && lines[i + 6] && lineLabel(lines[i + 6]) === label) return [];
    const doi = doiIn(line.text, isNear(lines[i + 1], line) ? lines[i + 1].text : '');
    if (!doi) return [];
    const above = isNear(line, lines[i - 1]) ? lines[i - 1].text : '';
    const opensLine = DOI_LABEL.test(line.text) || /^doi:?$/i.test(above);
    const before = line.text.slice(0, line.text.lastIndexOf('10.', line.text.search(/10\.\d{4}|10\.$/)));
    const isNewSentence = /[.\d]$/.test(above) && !/^\p{Ll}{2,} /u.test(before);
    listAt ??= listHeadingAt(lines);
    const [lead, below] = [isNewSentence ? before : `${above} ${before}`, lines[i + 1]?.text ?? ''];
    return [{ doi, line, label, lead, above, below, opensLine, isUnderListHeading: i > listAt }];
  });
}

/** Whether a DOI ends an entry of a reference list, or a numbered note that reads like such an entry. */
function endsCitedWork({ line, label, lead, above, opensLine }: DoiMention): boolean {
  const entry = opensLine ? above : line.text;
  const isEntry = ENTRY_NUMBER.test(entry) ? NAMES.test(entry) : label === 'reference' && !opensLine;
  return isEntry && !OWN_CITATION.test(lead);
}

/** A DOI and its mentions in the text. A DOI that is only in the file's metadata has no mentions. */
interface DoiValue {
  key: string;
  mentions: DoiMention[];
  rivals: DoiValue[];
  titlePage: number;
  textSize: number;
  layout: Layout;
  /** The DOI in the file's metadata, in lower case. */
  stated: string | undefined;
  /** The numbers in the running heads. */
  running: ReadonlySet<string>;
  /** The DOIs that the title page links to. */
  linked: ReadonlySet<string | undefined>;
}

function countMentions(test: (mention: DoiMention, value: DoiValue) => boolean): (value: DoiValue) => number {
  return (value) => total(value.mentions, (mention) => test(mention, value));
}

function isOnFirstPage({ line }: DoiMention, { titlePage }: DoiValue): boolean {
  return line.page <= titlePage;
}

const TELLING_LABELS = ['furniture', 'cover', 'note', 'footnote', 'body', 'reference', undefined];

export const DOI_FEATURES = new FeatureTable<DoiValue>({
  mentions: ({ mentions }) => mentions.length,
  onFirstPage: countMentions(isOnFirstPage),
  onLastPage: countMentions(({ line }, { layout }) => line.page === layout.pageCount),
  ...Object.fromEntries(TELLING_LABELS.map((label) => [`in.${label}`, countMentions((it) => it.label === label)])),
  opensLine: countMentions(({ opensLine }) => opensLine),
  standsAlone: countMentions(({ opensLine, above }) => opensLine && !above),
  inOwnCitation: countMentions(({ lead, below }) => OWN_CITATION.test(lead) || OWN_CITATION.test(below)),
  inNotice: countMentions(({ lead, line }) => EDITORIAL.test(line.text) || COPYRIGHT.test(lead)),
  pointsElsewhere: countMentions(({ lead }) => POINTS_ELSEWHERE.test(lead)),
  inNumberedEntry: countMentions(
    ({ line, above }) => line.runs[0].raised || ENTRY_NUMBER.test(line.text) || ENTRY_NUMBER.test(above),
  ),
  afterNames: countMentions(({ line, above }) => NAMES.test(`${above} ${line.text}`)),
  underListHeading: countMentions(({ isUnderListHeading }) => isUnderListHeading),
  size: ({ mentions, textSize }) => highest(mentions, ({ line }) => line.size / textSize),
  inMetadata: ({ key, stated }) => (stated ? Number(key === stated) : -1),
  numbersInRunningHeads: ({ key, running }) =>
    total(key.slice(8).match(/[1-9]\d*/g) ?? [], (number) => running.has(number)),
  linked: ({ key, linked }) => linked.has(key),
  dataArchive: ({ key }) => DATA_ARCHIVE.test(key),
  rivalsOnFirstPage: ({ rivals }) => total(rivals, (rival) => countMentions(isOnFirstPage)(rival) > 0),
  rivalMentions: ({ rivals }) => highest(rivals, ({ mentions }) => mentions.length),
  extendsRival: ({ key, rivals }) => rivals.some((rival) => key.startsWith(rival.key)),
});

export function doiCandidates(
  { lines, furniture, cover, body }: Flow,
  labels: Labels,
  titlePage: number,
  layout: Layout,
): ValueCandidate[] {
  const mentioned = [
    ...mentionsIn(furniture, () => 'furniture'),
    ...mentionsIn(cover, () => 'cover'),
    ...mentionsIn(lines, (line) => labels.get(line)),
  ].slice(0, MOST_MENTIONS);
  const stated = doiIn(`${layout.metadata.doi ?? ''} ${layout.metadata.subject ?? ''}`.slice(0, 400), '');
  const running = new Set(furniture.slice(0, 20).flatMap(({ text }) => (text.length > 6 && text.match(/\d+/g)) || []));
  const links = layout.page(titlePage).links ?? [];
  const linked = new Set(links.map(({ address }) => doiIn(address.replace(/%2F/gi, '/'), '')?.toLowerCase()));
  // A narrow column may break a DOI anywhere, so drop a mention that is only the start of another.
  const isCutShort = ({ doi }: DoiMention): boolean =>
    !/\/.*\d/.test(doi) && mentioned.some((other) => other.doi.length > doi.length && other.doi.startsWith(doi));
  const plausible = mentioned.filter(
    (mention) => !isCutShort(mention) && !POINTS_TO_DATA.test(mention.lead) && !endsCitedWork(mention),
  );
  const groups = groupedBy(plausible, ({ doi }) => doi.toLowerCase()).map((mentions) => ({
    doi: mentions[0].doi,
    mentions,
  }));
  if (stated && !groups.some(({ doi }) => doi.toLowerCase() === stated.toLowerCase()))
    groups.push({ doi: stated, mentions: [] });
  const shared = { titlePage, textSize: body.size, layout, stated: stated?.toLowerCase(), linked, running };
  const values = groups.map(
    ({ doi, mentions }): DoiValue => ({ key: doi.toLowerCase(), mentions, rivals: [], ...shared }),
  );
  for (const value of values) value.rivals = values.filter((other) => other !== value);
  return values.map((value, i) => ({ value: groups[i].doi, features: DOI_FEATURES.toRow(value) }));
}

/** The id in arXiv's stamp on the first page, or null. */
export function findArxivId({ lines, furniture }: Flow, labels: Labels, titlePage: number): string | null {
  const isStamp = (line: Line): boolean =>
    line.page <= titlePage &&
    ARXIV_STAMP.test(line.text) &&
    !['body', 'abstract', 'reference', 'neighbour'].includes(labels.get(line) ?? '');
  const stamp = furniture.find(isStamp) ?? lines.slice(0, listHeadingAt(lines)).find(isStamp);
  return stamp ? (ARXIV.exec(stamp.text)?.[1] ?? null) : null;
}

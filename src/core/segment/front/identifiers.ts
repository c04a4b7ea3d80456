// The paper's own DOI and arXiv id, among those of the works, data and code that it cites.
import type { Identifiers } from '../../paper/paper.js';
import type { LineLabel } from '../labels/labels.js';
import { isBelow } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { COPYRIGHT, EDITORIAL } from '../wording.js';

/** Only the old SICI form has angle brackets in it. */
const DOI = /(?<![\d.])10\.\d{4,9}\/(?:[^\s"<>]{1,120}<[^\s<>]{1,60}>[^\s"<>]{1,30}|[^\s"<>|]{1,200})/;
/** What a publisher's web address has after the DOI. */
const ADDRESS_END =
  /(?:\/(?:full|abstract|pdf|epdf|meta|html|fulltext|summary)|\.(?:pdf|html?|full)|[?#][\w=&%-]{4,}|\/)$/i;
const ARXIV = /\barXiv:\s?(\d{4}\.\d{4,5}|[a-z-]{4,9}(?:\.[A-Z]{2})?\/\d{7})/i;
/** The stamp that arXiv prints in the margin: the number, a version, and the category or the date. */
const ARXIV_STAMP = new RegExp(
  `^${ARXIV.source}(?:v\\d+)?(?:\\s*\\[[\\w.-]+\\]|\\s+\\d{1,2}\\s\\p{L}{3}\\s\\d{4}|$)`,
  'iu',
);
/** Templates come with a made-up DOI. */
const PLACEHOLDER = /([nx])\1{3}|\/1122445\.1122456|^10\.(?:0000|475)\//i;
/** Words that point to another work, to data or to code. */
const POINTS_ELSEWHERE =
  /\b(?:data ?sets?|data (?:availability|available|are|is|and code)|data:|code|software (?:archive|repository)|see|cf|erratum|correction to|commentary|refers to|related article|deposited|archived|repository:|dryad|figshare|zenodo)\b/i;
const OWN_CITATION = /\b(?:cite|citation|to link to)\b/i;
const DOI_LABEL = /^(?:doi\b|digital object identifier|(?:https?:\/\/)?(?:dx\.)?doi\.org\/)/i;
/** The registrants of Zenodo, Dryad, figshare, OSF and Dataverse. A few journals get their DOIs there too. */
const DATA_ARCHIVE = /^10\.(?:5281|5061|6084|17605|7910)\//;

function withoutClosers(doi: string): string {
  const trimmed = doi.replace(/[.,;:'’”]{1,5}$/, '');
  const count = (character: string): number => trimmed.split(character).length;
  const isUnopened =
    (/\)$/.test(trimmed) && count(')') > count('(')) || (/\]$/.test(trimmed) && count(']') > count('['));
  return isUnopened ? withoutClosers(trimmed.slice(0, -1)) : trimmed;
}

/** Whether a DOI at the end of a line goes on in the next. */
function continuesIn(text: string, next: string): boolean {
  const [word] = next.split(/\s/, 1);
  if (/^(?:https?:|www\.|\d{4}-\d{3}[\dX])/.test(word)) return false;
  if (/10\.(?:\d{4,9}(?:\/(?:\S*[/_-])?)?)?$/.test(text))
    return /^[\w/(]/.test(word) && !/^\p{Lu}\p{Ll}+:?$/u.test(word);
  if (!/10\.\d{4,9}\/\S*$/.test(text)) return false;
  return (
    /^[./_-]\w/.test(word) ||
    (text.endsWith('.') && /^[a-z\d][\w./-]*\d[\w./)-]*$/.test(word) && (word === next || word.length > 5))
  );
}

function doiIn(text: string, next: string): string | null {
  const whole = continuesIn(text.slice(-120), next) ? text + next : text;
  // Some fonts lose the slash, and some typesetters put a space after it.
  const mended = whole
    .replace(/(doi[.:\s]{0,2}10\.\d{4,5})(?=[a-z])/i, '$1/')
    .replace(/(10\.\d{4,5}\/) (?=\S*\d)/, '$1');
  const found = DOI.exec(mended)?.[0];
  const doi = found && withoutClosers(withoutClosers(found).replace(ADDRESS_END, ''));
  return doi && !PLACEHOLDER.test(doi) && /\/./.test(doi) ? doi : null;
}

interface Mention {
  line: Line;
  label: LineLabel;
  /** The text before the DOI, from as far back as the line above. */
  lead: string;
  /** Whether it starts its line with its label, and is not the end of a sentence or an entry. */
  standsAlone: boolean;
}

/** Above zero where the DOI may be the paper's own. */
function scoreOf({ line, label, lead, standsAlone }: Mention, firstPage: number): number {
  if (label === 'neighbour') return 0;
  const isOwnNotice = OWN_CITATION.test(lead) || EDITORIAL.test(line.text) || COPYRIGHT.test(lead);
  if (label === 'furniture') return line.page <= firstPage + 1 ? 4 : 2;
  if (POINTS_ELSEWHERE.test(lead) && !OWN_CITATION.test(lead)) return 0;
  if (label === 'cover') return 2;
  const isInText = ['body', 'reference', 'caption'].includes(label);
  if (line.page > firstPage)
    return standsAlone || EDITORIAL.test(line.text) || (isOwnNotice && label === 'note') ? 1 : 0;
  if (isInText || label === 'abstract')
    return standsAlone || (label !== 'reference' && (/DOI:/.test(line.text) || isOwnNotice)) ? 2 : 0;
  if (label === 'footnote' && line.runs[0].raised && !isOwnNotice) return 0;
  return standsAlone || isOwnNotice ? 4 : 3;
}

/** Takes lines that are next to each other as they are on the page. */
function mentionsIn(lines: readonly Line[], labelOf: (line: Line) => LineLabel): [doi: string, Mention][] {
  return lines.flatMap((line, i): [string, Mention][] => {
    if (line.text.length > 400 || !line.text.includes('10.')) return [];
    const isNear = (lower: Line | undefined, upper: Line | undefined): boolean =>
      lower !== undefined &&
      upper !== undefined &&
      isBelow(lower, upper) &&
      lower.baseline - upper.baseline < 1.6 * Math.max(lower.size, upper.size);
    const doi = doiIn(line.text, isNear(lines[i + 1], line) ? lines[i + 1].text : '');
    const above = isNear(line, lines[i - 1]) ? lines[i - 1].text : '';
    const label = labelOf(line);
    const isLabelled = DOI_LABEL.test(line.text) || /^doi:?$/i.test(above);
    const isInText = label === 'body' || label === 'reference' || label === 'footnote';
    const standsAlone = isLabelled && (!above || !isInText || labelOf(lines[i - 1]) !== label) && !above.endsWith(':');
    const before = line.text.slice(0, line.text.lastIndexOf('10.', line.text.search(/10\.\d{4}|10\.$/)));
    const isNewSentence =
      (/[.\d]$/.test(above) && !/^\p{Ll}{2,} /u.test(before)) || (standsAlone && /^d/i.test(before));
    const lead = isNewSentence ? before : `${above} ${before}`;
    return doi ? [[doi, { line, label, lead, standsAlone }]] : [];
  });
}

/** `rivalDois` score nearly as well as the DOI that is chosen. */
export function findIdentifiers(
  { lines, furniture, cover }: Flow,
  labelOf: (line: Line) => LineLabel,
): { identifiers: Identifiers; rivalDois: string[] } {
  const firstPage = (lines.find((line) => labelOf(line) === 'title') ?? lines[0])?.page ?? 1;
  const scores = new Map<string, { doi: string; score: number }>();
  for (const [doi, mention] of [lines, furniture, cover].flatMap((some) => mentionsIn(some, labelOf))) {
    const score = scoreOf(mention, firstPage) * (DATA_ARCHIVE.test(doi) ? 0.4 : 1);
    const known = scores.get(doi.toLowerCase());
    // Each further mention counts for a little.
    if (score > 0.5)
      scores.set(doi.toLowerCase(), {
        doi: known?.doi ?? doi,
        score: Math.max(score, known?.score ?? 0) + (known ? 0.3 : 0),
      });
  }
  const isStamp = (line: Line): boolean =>
    line.page <= firstPage &&
    ARXIV_STAMP.test(line.text) &&
    !['body', 'abstract', 'reference', 'neighbour'].includes(labelOf(line));
  const stamp = furniture.find(isStamp) ?? lines.find(isStamp);
  const [best, ...others] = [...scores.values()].sort((a, b) => b.score - a.score);
  return {
    identifiers: { doi: best?.doi ?? null, arxiv: stamp ? (ARXIV.exec(stamp.text)?.[1] ?? null) : null },
    rivalDois: others
      .filter(({ doi, score }) => score > best.score - 0.3 && !best.doi.startsWith(doi))
      .map(({ doi }) => doi),
  };
}

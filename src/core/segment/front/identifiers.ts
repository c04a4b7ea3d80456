import type { Identifiers } from '../../paper/paper.js';
import type { Line } from '../layout/line.js';
import { isReferencesHeading } from '../wording.js';

const DOI = /\b10\.\d{4,9}\/[^\s"<>]{1,200}/;
const ARXIV = /\barXiv:\s?(\d{4}\.\d{4,5}|[a-z-]{4,9}(?:\.[A-Z]{2})?\/\d{7})/i;
/** The stamp that arXiv prints in the margin: the number, a version, and the category or the date. */
const ARXIV_STAMP = new RegExp(
  `^${ARXIV.source}(?:v\\d+)?(?:\\s*\\[[\\w.-]+\\]|\\s+\\d{1,2}\\s\\p{L}{3}\\s\\d{4}|$)`,
  'iu',
);
/** Templates come with a made-up DOI. */
const PLACEHOLDER = /([nx])\1{3}|\/1122445\.1122456|^10\.(?:0000|475)\//i;
/** Words that point to another work. */
const POINTS_ELSEWHERE =
  /\b(?:data(?:set)?s?|code|software|supplementa\w+|see|erratum|correction|comment|version of|available (?:at|from)|deposited|archived)\b|^\[\d+\]/i;

function doiIn(text: string, next: string): string | null {
  const whole =
    /10\.(?:\d{4,9}\/(?:\S*[./-])?)?$/.test(text.slice(-120)) &&
    /^[\w./-]+(?:\s|$)/.test(next) &&
    !/^\p{Lu}\p{Ll}/u.test(next)
      ? text + next
      : text;
  const found = DOI.exec(whole)?.[0].replace(/[.,;:\]]{1,5}$/, '');
  if (!found || PLACEHOLDER.test(found)) return null;
  return found.endsWith(')') && !found.includes('(') ? found.slice(0, -1) : found;
}

/**
 * The paper's own identifiers, from the lines of its first page. One in running text or in a reference is a cited one,
 * so `prose` says which lines are sentences of the abstract or the body.
 */
export function findIdentifiers(page: readonly Line[], prose: (line: Line) => boolean): Identifiers {
  const references = page.find(({ text }) => text.length < 40 && isReferencesHeading(text));
  const isCited = (line: Line): boolean =>
    references !== undefined &&
    line.index > references.index &&
    line.size >= 0.7 * references.size &&
    !line.turned &&
    page.some(
      (other) =>
        other !== line && other.index === line.index - 1 && Math.abs(line.baseline - other.baseline) < 2.2 * line.size,
    );
  const own = page.filter((line) => line.text.length < 400 && !isCited(line));
  const dois = own.flatMap((line, i) => {
    const labelled = /^(?:doi\b|digital object identifier|https?:\/\/(?:dx\.)?doi\.org\/\S*$)/i.test(line.text);
    if (prose(line) && !(labelled && !prose(own[i - 1] ?? line)) && !/^DOI:/.test(line.text)) return [];
    const near =
      `${labelled ? '' : (own[i - 1]?.text.slice(-40) ?? '')} ${line.text.replace(/\S*10\.\d{4}.*/, '')}`.trim();
    const doi = doiIn(line.text, own[i + 1]?.text ?? '');
    return doi && !(POINTS_ELSEWHERE.test(near) && !/\(\d{4}\)|\d{4}[,;]/.test(line.text)) ? [{ doi, labelled }] : [];
  });
  const stamp = own.find((line) => ARXIV_STAMP.test(line.text) && (line.turned || !prose(line)));
  return {
    doi: (dois.find(({ labelled }) => labelled) ?? dois[0])?.doi ?? null,
    arxiv: stamp ? (ARXIV.exec(stamp.text)?.[1] ?? null) : null,
  };
}

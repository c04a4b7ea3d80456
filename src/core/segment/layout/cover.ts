import { ABSTRACT_LABEL, isStandardHeading } from '../wording.js';
import type { Page } from './line.js';

/** Typical phrases of the cover sheet that an archive or a publisher puts in front of a paper. */
const NOTICES: readonly RegExp[] = [
  /\b(?:repository|open (?:access )?archive|archive ouverte|digital (?:archive|commons|library)|eprints|research online)\b/i,
  /\b(?:to cite this|recommended citation|citation for (?:the )?published|please cite|cite (?:this|as)|to link to this)/i,
  /\b(?:stable url|persistent (?:url|link)|permanent (?:link|url)|handle\.net|available at: ?http|this (?:paper|article) is available at)/i,
  /\b(?:terms (?:and|&) conditions|terms of (?:use|service)|conditions of use|take[- ]?down policy|general rights|re-?use|non-commercial)\b/i,
  /\b(?:protected by copyright|copyright (?:and moral rights|owners?|holders?|law)|grants? permission|(?:personal|private) (?:use|study)|may not be (?:copied|reproduced|redistributed))/i,
  /\b(?:your use of|you (?:may|must|agree)|please (?:contact|note|refer|consult)|contact us|for more information)\b/i,
  /\b(?:downloaded (?:from|on|by)|download date|accessed:|uploaded by|see discussions, stats|author profiles)/i,
  /\b(?:author'?’?s? (?:accepted|final|version)|accepted manuscript|unedited manuscript|journal pre-proof|version of record|document version)/i,
  /\b(?:submit your article|view related articles|article views|see profile|follow this and additional works|has been accepted for (?:publication|inclusion))/i,
];
/** A page with more characters than this belongs to the paper itself. */
const MOST_CHARACTERS = 3000;

/** Whether a page is a cover sheet. If so, the title and authors are better taken from the paper itself. */
export function isCoverSheet({ lines, height }: Page): boolean {
  // The foot of a full page is ignored, because archives also stamp their terms of use on the paper's pages.
  const text = lines
    .filter(({ baseline }) => lines.length < 25 || baseline < 0.9 * height)
    .map((line) => line.text)
    .join(' ');
  if (
    text.length > MOST_CHARACTERS ||
    lines.some((line) => ABSTRACT_LABEL.test(line.text) || (isStandardHeading(line.text) && !line.text.includes(':')))
  )
    return false;
  return NOTICES.filter((notice) => notice.test(text)).length >= 2;
}

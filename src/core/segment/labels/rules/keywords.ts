import { type Block, isBelow } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { type Line, sameSize } from '../../layout/line.js';
import { splitNumber } from '../../numbering.js';
import { COPYRIGHT, EDITORIAL, FRONT_LABEL, isStandardHeading, KEYWORDS_LABEL, wordCount } from '../../wording.js';

export interface Keywords {
  keywords: string[];
  lines: Line[];
}

const MOST_LINES = 12;
const MOST_WORDS = 10;

function endsList(line: Line, above: Line): boolean {
  const { text } = line;
  if (
    FRONT_LABEL.test(text) ||
    COPYRIGHT.test(text) ||
    EDITORIAL.test(text) ||
    (isStandardHeading(splitNumber(text).words) && text.length < 25 && !/[,;]$/.test(above.text))
  )
    return true;
  return /\p{L}{2}\.$/u.test(above.text) || !isBelow(line, above);
}

/** The authors' own keywords: after their label, parted by punctuation or one on each line. */
export function findKeywords(blocks: readonly Block[], { join, body }: Flow): Keywords {
  const at = blocks.findIndex(({ text }) => {
    const label = KEYWORDS_LABEL.exec(text)?.[0];
    return (
      label !== undefined &&
      (/[:.—–]/.test(label) || label === text || /^\P{Ll}/u.test(text.slice(label.length)) || /^\P{Ll}+$/u.test(label))
    );
  });
  if (at < 0) return { keywords: [], lines: [] };
  const following = blocks.slice(at, at + MOST_LINES).flatMap((block) => block.lines);
  const first = following[0].text.replace(KEYWORDS_LABEL, '') ? 0 : 1;
  const lines = following.slice(0, first + 1);
  for (const line of following.slice(first + 1, MOST_LINES)) {
    const above = lines[lines.length - 1];
    const spaced = line.baseline - above.baseline > (1.25 * body.leading * line.size) / body.size;
    if (spaced || !sameSize(line.size, above.size) || endsList(line, above)) break;
    if (!body.typeset && !blocks[at].lines.includes(line) && line.text.length > 50) break;
    lines.push(line);
  }
  const texts = lines
    .map(({ text }, i) => (i === 0 ? text.replace(KEYWORDS_LABEL, '') : text).replaceAll('\t', '; '))
    .filter(Boolean);
  const list = join(texts);
  const separator = [/[;·•|]/, /[,、]/, /\s[–—-]\s|\.\s/].find((mark) => mark.test(list));
  const keywords = (separator ? list.split(separator) : texts)
    .map((keyword) => keyword.trim().replace(/^and |\.$/g, ''))
    .filter((keyword) => /\p{L}/u.test(keyword) && wordCount(keyword) <= MOST_WORDS);
  return { keywords, lines };
}

import { type Block, isBelow } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { type Line, sameSize } from '../../layout/line.js';
import { splitNumber } from '../../numbering.js';
import { COPYRIGHT, EDITORIAL, FRONT_LABEL, isStandardHeading, KEYWORDS_LABEL } from '../../wording.js';

const MOST_LINES = 12;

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

/** The lines of the authors' own keywords, from their label on. */
export function findKeywords(blocks: readonly Block[], { body }: Flow): Line[] {
  const at = blocks.findIndex(({ text }) => {
    const label = KEYWORDS_LABEL.exec(text)?.[0];
    return (
      label !== undefined &&
      (/[:.—–]/.test(label) || label === text || /^\P{Ll}/u.test(text.slice(label.length)) || /^\P{Ll}+$/u.test(label))
    );
  });
  if (at < 0) return [];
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
  return lines;
}

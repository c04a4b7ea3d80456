import { fullSize } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { scriptedText } from '../layout/scripted-text.js';
import { endsMidPhrase, isCapitals, TITLE_LABEL } from '../wording.js';

/** A badge in the margin, on the baseline of the title's first line. */
const BADGE = /^OPEN(?: ACCESS)?\s/;

/** A line's text without the marks of footnotes. Other superscripts, as in "¹³C", are kept. */
function unmarked({ runs, size, baseline }: Line, isLastLine: boolean): string {
  const kept = runs.filter((run, at) => {
    const isLast = isLastLine && runs.slice(at).every(({ raised, text }) => raised || !text.trim());
    // A superscript at the end of a title is kept if it is the charge of an ion or the exponent of a unit.
    const isFormula =
      /[+−]/.test(
        runs
          .slice(at, at + 2)
          .map(({ text }) => text)
          .join(''),
      ) || /^[−-]/.test(runs[at - 1]?.text ?? '');
    // A small word that stands apart before the title is a badge, such as "Open".
    if (at === 0 && run.size < 0.75 * size && /\s$/.test(run.text) && Math.abs(run.baseline - baseline) > 0.1 * size)
      return false;
    return !(run.raised && ((isLast && !isFormula) || /^[\s*∗⋆?†‡§,]+$/.test(run.text)));
  });
  return kept.length > 0 ? scriptedText(kept).trim() : '';
}

function opensSubtitle(line: Line, above: Line): boolean {
  const isSetApart =
    fullSize(line) < 0.93 * fullSize(above) ||
    (above.bold && !line.bold) ||
    (isCapitals(above.text) && !isCapitals(line.text) && line.text.length > 15);
  return isSetApart && /^\p{Lu}/u.test(line.text) && !endsMidPhrase(above.text);
}

/** The text of a title's lines. A subtitle follows after a colon. */
export function titleText(lines: readonly Line[], { join }: Flow): string {
  const subtitle = lines.findIndex((line, i) => i > 0 && opensSubtitle(line, lines[i - 1]));
  const texts = lines.map((line, i) => {
    const text = unmarked(line, i === lines.length - 1 || i === subtitle - 1);
    return i === subtitle - 1 && /[\p{L}\d]$/u.test(text) ? `${text}:` : text;
  });
  const text = join(texts).replace(TITLE_LABEL, '');
  return (isCapitals(text) ? text : text.replace(BADGE, '')).replace(/[\s*∗⋆★☆✩†‡§\p{Co}]{1,9}$/u, '');
}

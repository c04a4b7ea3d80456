import type { Flow } from '../layout/flow.js';
import type { Line, Run } from '../layout/line.js';
import { KEYWORDS_LABEL, wordCount } from '../wording.js';

const MOST_WORDS = 10;
/** The first of these that a list has is what parts it. A full stop between phrases outranks the commas inside them. */
const SEPARATORS: readonly RegExp[] = [
  /[;；·•|∙⋅]|\s\p{Co}\s/u,
  /(?<=\p{L}{3})\.\s(?=\p{Lu})/u,
  /[,、，]/,
  /\s[–—/-]\s|\.\s/,
];

/** The dot between keywords often comes from a font of symbols, and then reads as some other character or as none. */
function withSeparators({ runs, font }: Line): string {
  const isSymbol = (run: Run, i: number): boolean =>
    run.font !== font && /^[^\w\p{sc=Greek}(),:-]?\s*$/u.test(run.text) && i > 0 && /\s$/.test(runs[i - 1].text);
  return runs
    .map((run, i) => (isSymbol(run, i) ? '; ' : run.text))
    .join('')
    .trim();
}

/** Takes the lines of the keywords with their label. They are parted by punctuation, or stand one on each line. */
export function keywordsIn(lines: readonly Line[], { join }: Flow): string[] {
  const texts = lines
    .map(withSeparators)
    .map((text, i) => (i === 0 ? text.replace(KEYWORDS_LABEL, '') : text).replaceAll('\t', '; '))
    .filter(Boolean);
  const list = join(texts);
  const separator = SEPARATORS.find((mark) => mark.test(list));
  // A keyword that is too long for a narrow column goes on in lower case, where the others have capitals.
  const areCapitalised = texts.filter((text) => /^\p{Lu}/u.test(text)).length > texts.length / 2;
  const rows: string[][] = [];
  for (const [i, text] of texts.entries()) {
    if (i > 0 && (texts[i - 1].endsWith('-') || (areCapitalised && /^\p{Ll}+(?: |$)/u.test(text))))
      rows[rows.length - 1].push(text);
    else rows.push([text]);
  }
  const isColumn = rows.length > 2 && list.split(separator ?? '\n').length <= rows.length / 2;
  return (separator && !isColumn ? list.split(separator) : rows.map(join))
    .map((keyword) => keyword.trim().replace(/^and |\.$/g, ''))
    .filter((keyword) => /\p{L}/u.test(keyword) && wordCount(keyword) <= MOST_WORDS);
}

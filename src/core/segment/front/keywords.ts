import type { Flow } from '../layout/flow.js';
import type { Line, TextRun } from '../layout/line.js';
import { KEYWORDS_LABEL, wordCount } from '../wording.js';

const MOST_WORDS = 10;
/**
 * The first pattern that occurs in a list is its separator. Full stops come before commas, which may be inside a
 * phrase.
 */
const SEPARATORS: readonly RegExp[] = [
  /[;；·•|∙⋅]|\s\p{Co}\s/u,
  /(?<=\p{L}{3})\.\s(?=\p{Lu})/u,
  /[,、，]/,
  /\s[–—/-]\s|\.\s/,
];

/**
 * A line's text with symbol separators replaced by "; ". The dot between keywords often comes from a symbol font, and
 * is then read as some other character or as nothing.
 */
function withSeparators({ runs, font }: Line): string {
  const isSymbol = (run: TextRun, i: number): boolean =>
    run.font !== font && /^[^\w\p{sc=Greek}(),:-]?\s*$/u.test(run.text) && i > 0 && /\s$/.test(runs[i - 1].text);
  return runs
    .map((run, i) => (isSymbol(run, i) ? '; ' : run.text))
    .join('')
    .trim();
}

/**
 * Splits the lines of the keywords, label included, into keywords. These are separated by punctuation or by line
 * breaks.
 */
export function keywordsIn(lines: readonly Line[], { join }: Flow): string[] {
  const texts = lines
    .map(withSeparators)
    .map((text, i) => (i === 0 ? text.replace(KEYWORDS_LABEL, '') : text).replaceAll('\t', '; '))
    .filter(Boolean);
  const list = join(texts);
  const separator = SEPARATORS.find((mark) => mark.test(list));
  // If most lines start with a capital, a line in lower case continues a keyword that was too long for a narrow column.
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

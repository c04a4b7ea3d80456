import type { Line } from '../../layout/line.js';
import { ENTRY_NUMBER } from '../../wording.js';

/** The number that a line of a reference list starts with, or NaN. */
export function parseEntryNumber({ text }: Line): number {
  const match = ENTRY_NUMBER.exec(text);
  return match ? Number(match[1] ?? match[2] ?? match[3]) : Number.NaN;
}

/**
 * The lines that start with the numbers 1, 2, 3 and so on. A year or a page number that starts a line is skipped,
 * because it does not fit the series.
 */
export function numberedStarts(lines: readonly Line[]): Set<Line> {
  const starts = new Set<Line>();
  let last = 0;
  let listPunctuation: string | undefined;
  const numbered = lines.filter((line) => parseEntryNumber(line) > 0);
  for (const [i, line] of numbered.entries()) {
    // A supplement's list may count from 1 again.
    if (last > 2 && parseEntryNumber(line) === 1 && numbered[i + 1] && parseEntryNumber(numbered[i + 1]) === 2)
      last = 0;
    const step = parseEntryNumber(line) - last;
    // After entries whose numbers were lost, counting resumes where three consecutive numbers follow each other.
    const resumes =
      (last > 0 || step === 2) &&
      step > 0 &&
      [1, 2].every((ahead) => numbered[i + ahead] && parseEntryNumber(numbered[i + ahead]) === last + step + ahead);
    const punctuation = line.text
      .slice(0, 6)
      .replace(/\d+/, '')
      .charAt(0)
      .replace(/[\p{L}\s]/u, ' ');
    if ((step !== 1 && !(step === 2 && last > 0) && !resumes) || punctuation !== (listPunctuation ?? punctuation))
      continue;
    starts.add(line);
    last += step;
    listPunctuation = punctuation;
  }
  return starts;
}

/**
 * Whether text starts as a reference does: "Surname, A.", "Surname AB", "A. Surname", "Given Surname," or dashes that
 * stand for the previous authors.
 */
export function opensEntry(text: string): boolean {
  return /^(?:(?:\p{Ll}{1,3} ){0,2}\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}-]+)?(?:, \p{Lu}| \p{Lu}{1,3}[,. ])|(?:\p{Lu}\.[ -]?){1,3}\p{Lu}\p{L}|\p{Lu}\p{Ll}+ (?:\p{Lu}\.? )?\p{Lu}[\p{L}-]+(?:,| and |\. \(?\d{4})|[—–_-]{2})/u.test(
    text,
  );
}

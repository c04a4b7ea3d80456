// Joins lines into running text, mending the words that a hyphen splits across lines.
import type { Line } from './line.js';

/** Joins lines of one document into text. */
export interface Joiner {
  (lines: readonly string[]): string;
  /** Each line as it appears in the joined text: with a space after it, or without the hyphen that split a word. */
  pieces(lines: readonly string[]): string[];
}

/** Whether a word, given in lower case, is in a list. */
export type WordList = (word: string) => boolean;

const OTHER_HYPHENS = /[\u2010\u2011]/g;
const LAST_HYPHEN = /[-\u2010\u2011]$/;
const COMPOUND = /\p{L}{1,30}(?:-\p{L}{1,30}){0,5}/gu;
/** A much faster form of `COMPOUND`, for lines whose letters are all ASCII. */
const ASCII_COMPOUND = /[a-z]{1,30}(?:-[a-z]{1,30}){0,5}/g;
/** Word halves that keep their hyphen in English even when the paper never shows the compound unbroken. */
const HYPHENATED_FIRST =
  /^(?:self|well|high|low|long|short|large|small|real|cross|state|two|three|four|first|second|non|quasi|half|open|fine)$/;
const HYPHENATED_SECOND =
  /^(?:based|driven|specific|related|dependent|oriented|aware|free|like|scale|level|time|dimensional|art|to|the|of|up|off|known|term|wise|order|induced|associated|mediated)$/;

/** Prefixes and suffixes that may also be words. Finding such a half in the word list does not show a compound. */
const AFFIX =
  /^(?:over|under|inter|intra|micro|macro|multi|hyper|super|trans|counter|photo|neuro|nano|auto|meta|poly|para|anti|electro|thermo|hydro|immuno|pseudo|ultra|semi|post)-|-(?:able|ability|less|ness|ment|ments|ship|hood|tion|tions|ally|ward|ions|ting|ring|sing|ping|king|ling|ding)$/;

/**
 * Creates the joiner of a document. To decide whether a hyphen at the end of a line stays, it looks in the rest of the
 * document and then in the word list: for the hyphenated compound, the unbroken word, or both halves as separate words.
 */
export function createJoiner(document: readonly Line[], isWord: WordList): Joiner {
  let seen: Set<string> | undefined;
  const isInDocument = (word: string): boolean => {
    if (!seen) {
      seen = new Set();
      for (const [i, { text }] of document.entries()) {
        const words =
          text
            .toLowerCase()
            .replace(OTHER_HYPHENS, '-')
            .match(/[^ -~\u2010-\u2027]/.test(text) ? COMPOUND : ASCII_COMPOUND) ?? [];
        const end = words.length - Number(LAST_HYPHEN.test(text));
        for (let at = Number(LAST_HYPHEN.test(document[i - 1]?.text ?? '')); at < end; at++) seen.add(words[at]);
      }
    }
    return seen.has(word);
  };
  const keepsHyphen = (line: string, next: string): boolean => {
    const [, hyphenBefore, before] = /([-\u2010\u2011]?)(\p{L}{1,30}).$/u.exec(line.slice(-32)) ?? [];
    const [, after, hyphenAfter] = /^(\p{L}{1,30})([-\u2010\u2011]?)/u.exec(next) ?? [];
    // No typesetter breaks a word after its first letter.
    if (!before || !after || before.length === 1) return true;
    const [first, second] = [before.toLowerCase(), after.toLowerCase()];
    if (isInDocument(`${first}-${second}`)) return true;
    if (isInDocument(first + second)) return false;
    if (/\p{Ll}$/u.test(before) !== /^\p{Ll}/u.test(after)) return true;
    if (isWord(first + second)) return false;
    if (HYPHENATED_FIRST.test(first) || (HYPHENATED_SECOND.test(second) && first.length > 3)) return true;
    // Capitals in a line of lower-case letters are an abbreviation, as in "RT-PCR".
    if (before.length <= 4 && /\p{Ll}.*\p{Lu}{2}.$/u.test(line.slice(-32))) return true;
    // Short words count only in a longer compound, such as "face-to-face".
    const shortest = hyphenBefore || hyphenAfter ? 2 : 3;
    return (
      [first, second].every((half) => half.length >= shortest && (isInDocument(half) || isWord(half))) &&
      !AFFIX.test(`${first}-${second}`)
    );
  };
  const pieces = (lines: readonly string[]): string[] =>
    lines.map((printed, i) => {
      const [line, next] = [printed.replace(/\s{2,}|\t/g, ' '), lines[i + 1]];
      if (next === undefined || line === '') return line;
      const end = line.slice(-2);
      if (/\S[-\u2010\u2011]/.test(end) && !/^(?:and|or) /.test(next))
        return keepsHyphen(line, next) ? line : line.slice(0, -1);
      const unspaced = /\S[–—/]|\s$/.test(end) || (/[\p{sc=Han}。、]$/u.test(end) && /^\p{sc=Han}/u.test(next));
      return unspaced ? line : `${line} `;
    });
  return Object.assign((lines: readonly string[]) => pieces(lines).join(''), { pieces });
}

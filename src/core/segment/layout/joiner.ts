// Lines to running text.
import type { Line } from './line.js';

/** Joins lines of one document into text. */
export type Joiner = (lines: readonly string[]) => string;

/** Whether English writes a word, given in lower case, as one. */
export type WordList = (word: string) => boolean;

const COMPOUND = /\p{L}{1,30}(?:-\p{L}{1,30}){0,5}/gu;
/** The same for a line with no other letters, in a fraction of the time. */
const ASCII_COMPOUND = /[a-z]{1,30}(?:-[a-z]{1,30}){0,5}/g;
/** Word halves that keep their hyphen in English even when the paper never shows the compound unbroken. */
const HYPHENATED_FIRST =
  /^(?:self|well|high|low|long|short|large|small|real|cross|state|two|three|four|first|second|non|quasi|half|open|fine)$/;
const HYPHENATED_SECOND =
  /^(?:based|driven|specific|related|dependent|oriented|aware|free|like|scale|level|time|dimensional|art|to|the|of|up|off|known|term|wise|order|induced|associated|mediated)$/;

/** Words that are also the start or the end of longer ones. */
const AFFIX =
  /^(?:over|under|inter|intra|micro|macro|multi|hyper|super|trans|counter|photo|neuro|nano|auto|meta|poly|para|anti|electro|thermo|hydro|immuno|pseudo|ultra|semi|post)-|-(?:able|ability|less|ness|ment|ments|ship|hood|tion|tions|ally|ward|ions|ting|ring|sing|ping|king|ling|ding)$/;

/**
 * Whether a hyphen at the end of a line belongs to the word is judged by the rest of the document, and then by the word
 * list: by whether they have the word whole, the compound, or both halves as words of their own.
 */
export function createJoiner(document: readonly Line[], isWord: WordList): Joiner {
  let seen: Set<string> | undefined;
  const has = (word: string): boolean => {
    if (!seen) {
      seen = new Set();
      for (const [i, { text }] of document.entries()) {
        const words = text.toLowerCase().match(/[^ -~\u2010-\u2027]/.test(text) ? COMPOUND : ASCII_COMPOUND) ?? [];
        const end = words.length - Number(text.endsWith('-'));
        for (let at = Number(document[i - 1]?.text.endsWith('-') ?? false); at < end; at++) seen.add(words[at]);
      }
    }
    return seen.has(word);
  };
  const keepsHyphen = (line: string, next: string): boolean => {
    const before = /\p{L}{1,30}(?=-$)/u.exec(line.slice(-31))?.[0];
    const after = /^\p{L}{1,30}/u.exec(next)?.[0];
    if (!before || !after) return true;
    const [first, second] = [before.toLowerCase(), after.toLowerCase()];
    if (has(first + second)) return false;
    if (has(`${first}-${second}`) || /\p{Ll}$/u.test(before) !== /^\p{Ll}/u.test(after)) return true;
    if (isWord(first + second)) return false;
    if (HYPHENATED_FIRST.test(first) || (HYPHENATED_SECOND.test(second) && first.length > 3)) return true;
    return (
      [first, second].every((half) => half.length > 3 && (has(half) || isWord(half))) &&
      !AFFIX.test(`${first}-${second}`)
    );
  };
  return (lines) =>
    lines
      .map((line, i) => {
        const next = lines[i + 1];
        if (next === undefined) return line;
        const end = line.slice(-2);
        if (/\S[-‐]/.test(end) && !/^(?:and|or) /.test(next)) return keepsHyphen(line, next) ? line : line.slice(0, -1);
        const unspaced = /\S[–—/]/.test(end) || (/[\p{sc=Han}。、]$/u.test(end) && /^\p{sc=Han}/u.test(next));
        return unspaced ? line : `${line} `;
      })
      .join('')
      .replace(/\s{2,}|\t/g, ' ');
}

const MARK = /^[\d\s,–*∗⋆?†‡§¶-]+$/;

/** Gives a line's text with the superscript marks of footnotes and citations rewritten. Powers, which follow a symbol, stay. */
export function withMarksAs(rewrite: (mark: string) => string): (line: Line) => string {
  return ({ text, runs }) => {
    if (!runs.some(({ raised }) => raised)) return text;
    let kept = '';
    let mark = '';
    for (const [i, run] of runs.entries()) {
      const isMark =
        run.raised &&
        MARK.test(run.text) &&
        (mark !== '' || /(?:\p{L}{4}|[\p{L}\d]{2}[.,;:?”]|[)%”’][.,]|\p{Lu}{3}|\p{L}{2}\))\s?$/u.test(kept.slice(-6)));
      if (isMark) mark += run.text;
      if (mark && !(isMark && runs[i + 1]?.raised && MARK.test(runs[i + 1].text))) {
        kept += rewrite(mark) + mark.replace(/^.*\S/, '');
        mark = '';
      } else if (!isMark) kept += run.text;
    }
    return kept.trim();
  };
}

export const withoutMarks = withMarksAs(() => '');

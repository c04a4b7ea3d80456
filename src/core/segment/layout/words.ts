// Splits lines into words, each with its font and position, for labelling the front matter word by word.
import type { Joiner } from './joiner.js';
import type { Line, TextRun } from './line.js';

/** A word, a number, an address or a punctuation mark. */
export interface PrintedWord {
  text: string;
  line: Line;
  /** The run in which the word starts. */
  run: TextRun;
  left: number;
  right: number;
  /** What separates the word from the one before. `cell` is a gap far wider than a space. */
  gap: 'none' | 'space' | 'cell' | 'line';
}

/** A zero-width space, inserted where two words meet with no space between them. */
const SEAM = '\u200b';
const WORD =
  /(?:https?:\/\/|www\.|10\.\d{4,9}\/)[^\s\u200b]*[^\s\u200b.,;)\]]|\w[\w.+-]{0,63}@[\w.-]+\w|\b(?:[A-Ze]\d+|[A-Za-z]{2,6}\d{3,})\b|\p{sc=Han}+|[\p{L}\p{M}]+(?:['’ʼ‐-][\p{L}\p{M}]+)*|\d+|[^\s\u200b]/gu;
/** Where two words lack a space: before "iD" (ORCID's logo, which touches the name) and between "and" and a name. */
const GLUED = /(?<=\p{Ll}{2})(?=[iI]D(?!\p{L}))|(?<=\band)(?=\p{Lu})/gu;
/** A longer line is plain text that has lost its line breaks. */
const MOST_CHARACTERS = 1500;

/**
 * Whether a run starts a new word. Small capitals change size inside a word, so a smaller run starts a word only if it
 * looks like a mark: raised, far smaller, or in lower case.
 */
function startsWord(run: TextRun, before: TextRun): boolean {
  return (
    run.raised !== before.raised ||
    run.size < 0.6 * before.size ||
    (run.size < 0.85 * before.size && /^\p{Ll}|^ID\b/u.test(run.text))
  );
}

function splitLineIntoWords(line: Line): PrintedWord[] {
  const texts = line.runs.map(
    (run, i) => (i > 0 && startsWord(run, line.runs[i - 1]) ? SEAM : '') + run.text.replace(GLUED, SEAM),
  );
  const whole = texts.join('').slice(0, MOST_CHARACTERS);
  const words: PrintedWord[] = [];
  let [at, runStart, end] = [0, 0, 0];
  for (const { 0: text, index } of whole.matchAll(WORD)) {
    while (index >= runStart + texts[at].length) runStart += texts[at++].length;
    const run = line.runs[at];
    const step = (run.right - run.left) / texts[at].length;
    const left = run.left + step * (index - runStart);
    const between = whole.slice(end, index);
    const gap =
      words.length === 0 ? 'line' : between.includes('\t') ? 'cell' : between.includes(' ') ? 'space' : 'none';
    words.push({ text, line, run, left, right: left + step * text.length, gap });
    end = index + text.length;
  }
  return words;
}

export function splitIntoWords(lines: readonly Line[]): PrintedWord[] {
  return lines.flatMap(splitLineIntoWords);
}

/** Joins words into running text. */
export function joinPrintedWords(words: readonly PrintedWord[], join: Joiner): string {
  const lines: string[] = [];
  for (const { text, gap } of words) {
    if (gap === 'line' || lines.length === 0) lines.push(text);
    else lines[lines.length - 1] += gap === 'none' ? text : ` ${text}`;
  }
  return join(lines);
}

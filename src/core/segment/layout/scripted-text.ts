// Turns runs into the text that answers give, with superscripts and subscripts written as such.
import { asScript, type ScriptPosition } from '../../text/scripts.js';
import type { Line, TextRun } from './line.js';

/**
 * What makes a run a superscript or a subscript, as shares of the base text's size: it is no larger than `size`, and
 * its baseline is more than `rise` higher or `drop` lower, but no further away than `most`.
 */
const SCRIPT = { size: 0.92, rise: 0.18, drop: 0.07, most: 0.75 };
const DEEPEST_SCRIPT = 3;

function scriptPosition(run: TextRun, base: TextRun): ScriptPosition | undefined {
  const rise = (base.baseline - run.baseline) / base.size;
  if (run.size > SCRIPT.size * base.size || Math.abs(rise) > SCRIPT.most) return undefined;
  return rise > SCRIPT.rise ? 'sup' : rise < -SCRIPT.drop ? 'sub' : undefined;
}

/** Gives the text for a superscript, from the text before and after it. Undefined leaves it as a superscript. */
type Rewrite = (script: string, before: string, after: string) => string | undefined;

function canBeBase({ text }: TextRun): boolean {
  return /[\p{L}\d∑∏∫]/u.test(text);
}

/** Joins runs into text, writing smaller raised or lowered runs as superscripts or subscripts. */
export function scriptedText(runs: readonly TextRun[], rewrite?: Rewrite, depth = 0): string {
  if (runs.length === 1) return runs[0].text;
  let text = '';
  // A script is measured against the last letter or digit before it, because brackets and operators often have another
  // size and baseline.
  let base = runs.slice(0, 4).reduce((a, b) => (canBeBase(b) && (b.size > 1.05 * a.size || !canBeBase(a)) ? b : a));
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    const first = runs[start];
    const position = depth < DEEPEST_SCRIPT ? scriptPosition(first, base) : undefined;
    if (!position) {
      if (canBeBase(first) && (first.size > SCRIPT.size * base.size || text.endsWith('\t'))) base = first;
      text += first.text;
      continue;
    }
    const continuesScript = (run: TextRun): boolean =>
      scriptPosition(run, base) === position ||
      (run.size < SCRIPT.size * first.size && scriptPosition(run, first) !== undefined);
    while (end < runs.length && !runs[end - 1].text.endsWith('\t') && continuesScript(runs[end])) end++;
    const inner = scriptedText(runs.slice(start, end), undefined, depth + 1);
    const script = inner.trim();
    // The PDF reader may mistake the step up or down for a space.
    if (start > 0 && first.left - runs[start - 1].right < 0.12 * base.size && text.endsWith(' '))
      text = text.slice(0, -1);
    const rewritten = position === 'sup' ? rewrite?.(script, text.slice(-8), runs[end]?.text ?? '') : undefined;
    text += (rewritten ?? asScript(script, position)) + inner.slice(inner.trimEnd().length);
  }
  return text;
}

const MARK = /^(?:[\d\s,–−*∗⋆?†‡§¶-]+|\(?\d[\d\s,–−-]*\),?)$/;
/**
 * The text that a footnote or citation mark may follow: a word or a number with punctuation after it, or a word that is
 * too long to be a symbol or a unit.
 */
const BEFORE_MARK =
  /(?:\p{L}{4}|\p{Lu}{3}|et al|%\)?|[\p{L}\p{N}%)\]”’]\s?[.,;:?]”?|”|\p{L}{2}\)|\p{Lu}{2}-?\d{1,2}|(?:19|20)\d\d\)?)\s?$/u;
/** A raised number that touches an element's symbol is the mass of an isotope. */
const ELEMENT = /^[A-Z][a-z]?(?!\p{Ll})/u;

/** Whether a superscript is a list such as "3,4" or "3–5", which cannot be an exponent. */
function isNumberList(script: string): boolean {
  return /\d\s?[,–-]\s?\d/.test(script);
}

/**
 * Returns a function that gives a line's text with its superscript footnote and citation marks rewritten. Exponents,
 * which follow a symbol, stay as they are.
 */
export function withMarksAs(rewrite: (mark: string) => string): (line: Line) => string {
  const rewriteMark: Rewrite = (script, before, after) =>
    MARK.test(script) &&
    !/^[–−-]|[–−]$/.test(script) &&
    (BEFORE_MARK.test(before) || (isNumberList(script) && /[\p{L}\d)]{2}\s?$/u.test(before))) &&
    !(/^\d{1,3}$/.test(script) && before.endsWith(' ') && ELEMENT.test(after))
      ? rewrite(script)
      : undefined;
  return ({ text, runs }) =>
    runs.every(({ size }) => size === runs[0].size) ? text : scriptedText(runs, rewriteMark).trim();
}

/** A line's text without its footnote and citation marks. */
export const withoutMarks = withMarksAs(() => '');
/** A line's text with its footnote and citation marks as superscripts. */
export const withScripts = withMarksAs((mark) => asScript(mark, 'sup'));

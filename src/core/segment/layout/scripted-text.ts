// Runs to the text that answers give: with superscripts and subscripts written as such.
import { asScript, type ScriptPosition } from '../../text/scripts.js';
import type { Line, Run } from './line.js';

/** A script is in smaller type than its base, and leaves the base's baseline by these shares of the base's size. */
const SCRIPT = { size: 0.92, rise: 0.18, drop: 0.07, most: 0.75 };
const DEEPEST_SCRIPT = 3;

function positionOf(run: Run, base: Run): ScriptPosition | undefined {
  const rise = (base.baseline - run.baseline) / base.size;
  if (run.size > SCRIPT.size * base.size || Math.abs(rise) > SCRIPT.most) return undefined;
  return rise > SCRIPT.rise ? 'sup' : rise < -SCRIPT.drop ? 'sub' : undefined;
}

/** Says how a superscript is to be written, given the text before and after it, or leaves it to the usual way. */
type Rewrite = (script: string, before: string, after: string) => string | undefined;

function isWordy({ text }: Run): boolean {
  return /[\p{L}\d∑∏∫]/u.test(text);
}

export function scriptedText(runs: readonly Run[], rewrite?: Rewrite, depth = 0): string {
  if (runs.length === 1) return runs[0].text;
  let text = '';
  // Brackets and operators are often of another size and height, so a script goes by the last letter or digit before it.
  let base = runs.slice(0, 4).reduce((a, b) => (isWordy(b) && (b.size > 1.05 * a.size || !isWordy(a)) ? b : a));
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    const first = runs[start];
    const position = depth < DEEPEST_SCRIPT ? positionOf(first, base) : undefined;
    if (!position) {
      if (isWordy(first) && (first.size > SCRIPT.size * base.size || text.endsWith('\t'))) base = first;
      text += first.text;
      continue;
    }
    const goesOn = (run: Run): boolean =>
      positionOf(run, base) === position ||
      (run.size < SCRIPT.size * first.size && positionOf(run, first) !== undefined);
    while (end < runs.length && !runs[end - 1].text.endsWith('\t') && goesOn(runs[end])) end++;
    const inner = scriptedText(runs.slice(start, end), undefined, depth + 1);
    const script = inner.trim();
    // A reader may take the step up or down for a space.
    if (start > 0 && first.left - runs[start - 1].right < 0.12 * base.size && text.endsWith(' '))
      text = text.slice(0, -1);
    const rewritten = position === 'sup' ? rewrite?.(script, text.slice(-8), runs[end]?.text ?? '') : undefined;
    text += (rewritten ?? asScript(script, position)) + inner.slice(inner.trimEnd().length);
  }
  return text;
}

const MARK = /^(?:[\d\s,–−*∗⋆?†‡§¶-]+|\(?\d[\d\s,–−-]*\),?)$/;
/** What a mark follows: a word or a number with the punctuation after it, or a word that is too long to be a symbol or a unit. */
const BEFORE_MARK =
  /(?:\p{L}{4}|\p{Lu}{3}|et al|%\)?|[\p{L}\p{N}%)\]”’]\s?[.,;:?]”?|”|\p{L}{2}\)|\p{Lu}{2}-?\d{1,2}|(?:19|20)\d\d\)?)\s?$/u;
/** A raised number that touches an element's symbol is the mass of an isotope. */
const ELEMENT = /^[A-Z][a-z]?(?!\p{Ll})/u;

/** No power looks like "3,4" or "3–5". */
function isNumberList(script: string): boolean {
  return /\d\s?[,–-]\s?\d/.test(script);
}

/** Gives a line's text with the superscript marks of footnotes and citations rewritten. Powers, which follow a symbol, stay. */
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

export const withoutMarks = withMarksAs(() => '');
export const withScripts = withMarksAs((mark) => asScript(mark, 'sup'));

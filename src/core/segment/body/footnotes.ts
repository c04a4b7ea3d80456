import type { Passage } from '../labels/labels.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { endsSentence } from '../wording.js';

export interface MarkedFootnote {
  /** Its number or sign, if it has one. */
  mark: string | undefined;
  text: string;
  page: number;
}

const MARK = /^(\d{1,3}|[*∗⋆†‡§¶]{1,3})\.?\s*/;

/**
 * A line with a superscript opens a note. A year or a page may start a line too, so a plain number does only where it
 * counts on, or follows a finished sentence and leads a new one.
 */
function markOf(
  { runs, text }: Line,
  open: { mark: string | undefined; texts: string[] } | undefined,
): string | undefined {
  if (runs[0].raised) return runs[0].text.trim();
  const mark = MARK.exec(text)?.[1];
  if (!mark || !open) return mark;
  const step = Number(mark) - (Number(open.mark) || 0);
  const isNewSentence = endsSentence(open.texts[open.texts.length - 1]) && /^\d+\.?\s?[\p{Lu}“]/u.test(text);
  return Number.isNaN(step) || step === 1 || isNewSentence ? mark : undefined;
}

/** A note that runs on to the next page is one note. */
export function footnotesOf(passages: readonly Passage[], { join }: Flow): MarkedFootnote[] {
  const notes: { mark: string | undefined; texts: string[]; page: number }[] = [];
  for (const line of passages.filter(({ label }) => label === 'footnote').flatMap(({ lines }) => lines)) {
    const mark = markOf(line, notes.at(-1));
    if (mark === undefined && notes.length > 0) notes[notes.length - 1].texts.push(line.text);
    else notes.push({ mark, page: line.page, texts: [line.text.slice(mark?.length ?? 0).replace(/^\.?\s*/, '')] });
  }
  return notes.map(({ mark, texts, page }) => ({ mark, page, text: join(texts).trim() })).filter(({ text }) => text);
}

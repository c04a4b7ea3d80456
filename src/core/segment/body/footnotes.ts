import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { scriptedText, withScripts } from '../layout/scripted-text.js';
import { endsSentence } from '../wording.js';
import type { DraftBlock } from './draft-block.js';

const MARK = /^(\d{1,3}|[*∗⋆†‡§¶]{1,3})\.?\s*/;

/**
 * The mark with which a line starts a new footnote, if any. A leading superscript always starts a note. A plain number
 * may be a year or a page, so it counts only if it is the next number, or if it stands between a finished sentence and
 * a new one.
 */
function findOpeningMark(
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

/** Groups lines into footnotes. A note that continues on the next page stays one note. */
export function footnoteBlocks(lines: readonly Line[], { join }: Flow): DraftBlock[] {
  const notes: { mark: string | undefined; texts: string[]; lines: Line[] }[] = [];
  for (const line of lines) {
    const mark = findOpeningMark(line, notes.at(-1));
    if (mark !== undefined || notes.length === 0) notes.push({ mark, texts: [], lines: [] });
    const { runs } = line;
    const text =
      runs[0].raised && runs.length > 1
        ? scriptedText(runs.slice(1)).trim()
        : withScripts(line).slice(mark?.length ?? 0);
    notes[notes.length - 1].texts.push(mark === undefined ? text : text.replace(/^\.?\s*/, ''));
    notes[notes.length - 1].lines.push(line);
  }
  return notes.map(({ mark, texts, lines: noteLines }) => ({
    type: 'footnote',
    lines: noteLines,
    text: join(texts).trim(),
    ...(mark && { number: mark }),
  }));
}

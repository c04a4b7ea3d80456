import type { LabelledDocument } from '../labels/label-lines.js';
import type { Passage } from '../labels/labels.js';
import type { Line } from '../layout/line.js';
import { MASTHEAD } from '../wording.js';
import type { Notice } from './publication.js';

const NOTICE_PAGES = 3;
const MOST_LINES = 60;

/** A page's furniture as it is read: row by row, and with a running foot of two lines as one. */
function runningTexts(furniture: readonly Line[]): string[] {
  const rows: Line[][] = [];
  for (const line of furniture
    .filter(({ turned }) => !turned)
    .sort((a, b) => a.page - b.page || Math.round(a.baseline - b.baseline) || a.left - b.left)) {
    const last = rows.at(-1)?.at(-1);
    if (last?.page === line.page && line.baseline - last.baseline < (last.text.length > 90 ? 1.5 : 0.3) * line.size)
      rows[rows.length - 1].push(line);
    else rows.push([line]);
  }
  return rows.map((row) =>
    row
      .map(({ text, baseline }, i) => (i === 0 ? text : `${baseline - row[i - 1].baseline > 3 ? ' ' : '\t'}${text}`))
      .join(''),
  );
}

/** A numbered footnote cites other works. */
function isNotice({ label, text, lines }: Passage): boolean {
  if (label === 'note' || label === 'footnote')
    return !/^\d{1,2}\.?\s?\p{Lu}\p{Ll}/u.test(text) && !lines[0].runs[0].raised;
  return lines.length <= 2 && label !== 'caption' && label !== 'reference' && MASTHEAD.test(text);
}

/** What is said about the paper on its first pages, and the advice on citing it that may end its last. */
export function noticesOf(passages: readonly Passage[], { flow, labels }: LabelledDocument): Notice[] {
  const first = flow.lines.find((line) => labels.get(line) === 'title')?.page ?? 1;
  const notes = passages.filter(
    (passage) =>
      (passage.page === first && isNotice(passage)) ||
      (passage.label === 'note' && /^(?:how to )?cite/i.test(passage.text)),
  );
  const covers = [...flow.cover, ...flow.lines.filter((line) => labels.get(line) === 'cover')].slice(0, MOST_LINES);
  const texts = notes.slice(0, MOST_LINES).flatMap(({ lines }) => {
    const each = lines.slice(0, MOST_LINES).map(({ text }) => text.slice(0, 600));
    return [flow.join(each), ...(each.length > 1 && each.length < 7 ? each.filter(({ length }) => length < 70) : [])];
  });
  return [
    ...[...texts, ...covers.map(({ text }) => text)].map((text) => ({ text, isRunning: false })),
    ...runningTexts(
      flow.furniture.filter(({ page, text }) => page < first + NOTICE_PAGES && text.length > 3).slice(0, MOST_LINES),
    ).map((text) => ({ text, isRunning: true })),
  ];
}

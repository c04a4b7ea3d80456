import type { Line, Page } from './line.js';

/** Joins each drop capital to the first line of its paragraph, and extends the lines beside it to the left margin. */
export function withDropCapitals(page: Page): Page {
  let { lines } = page;
  for (const capital of page.lines.filter(({ text }) => /^[“"]?\p{Lu}$/u.test(text)).slice(0, 20)) {
    const isBeside = ({ size, left, baseline }: Line): boolean =>
      capital.size > 1.8 * size &&
      Math.abs(left - capital.right) < size &&
      baseline > capital.baseline - 0.9 * capital.size &&
      baseline < capital.baseline + 0.5 * size;
    const beside = lines.filter(isBeside).sort((a, b) => a.baseline - b.baseline);
    if (beside.length === 0 || beside[0].text.length < 15) continue;
    const [first] = beside;
    const runs = first.runs.with(0, { ...first.runs[0], text: capital.text + first.runs[0].text });
    lines = lines
      .filter((line) => line !== capital)
      .map((line) => {
        if (!beside.includes(line)) return line;
        return { ...line, left: capital.left, ...(line === first && { text: capital.text + line.text, runs }) };
      });
  }
  return { ...page, lines };
}

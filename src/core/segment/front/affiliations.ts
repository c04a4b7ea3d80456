// Which affiliations are each author's: by the marks after the name, or else by standing under it.
import type { Labels } from '../labels/labels.js';
import { isBelow } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { AFFILIATION, bare, EDITORIAL } from '../wording.js';

/** A superscript is written between these, so that it can be found in joined text. */
const [OPEN, CLOSE] = ['\ue000', '\ue001'];
const MARK = /\d{1,2}|[IVX]{1,4}|[a-z]|[*∗⋆†‡§¶‖#♠♣♦♥◦]/g;
const MOST_CHARACTERS = 600;
/** A mark that was not raised, at the start of a line. */
const PLAIN_MARK = /^(\d{1,2}|[*∗†‡§¶]|[a-h](?= \p{Lu}))[.)]?\s?(?=\p{Lu})/u;

function withMarks({ runs }: Line): string {
  return runs
    .map(({ text, raised }) => (raised ? `${OPEN}${text.trim()}${CLOSE}${/\s$/.test(text) ? ' ' : ''}` : text))
    .join('')
    .trim();
}

function cleaned(text: string): string {
  return text
    .slice(0, MOST_CHARACTERS)
    .replace(/\ue000[^\ue001]*\ue001/g, '')
    .replace(
      /[;,.]?\s*(?:\(?E-?mails?(?: address(?:es)?)?\b|\{[^{}]*\}\s?@|\S+@|Correspondence\b|Received\b|Full list\b).*$/i,
      '',
    )
    .replace(/^[\s,;:]+|(?:[\s,;.]|\band$)+$/g, '')
    .replace(/\s+/g, ' ');
}

/** Marks that are not raised are told from house numbers by counting up from 1. */
function withCountedMarks(text: string): string {
  if (!text.startsWith(`${OPEN}1${CLOSE}`)) return text;
  let next = 2;
  return text.replace(/\ue000(\d+)\ue001|(?<=[\s,;])(\d{1,2})[.)]? ?(?=\p{Lu})/gu, (whole, raised, plain) => {
    if (Number(raised ?? plain) !== next) return whole;
    return `${OPEN}${next++}${CLOSE}`;
  });
}

/** Each marked affiliation in some lines, by its mark. */
function markedIn(lines: readonly Line[], { join }: Flow): [mark: string, text: string][] {
  const texts = lines.map((line, i) => {
    const text = withMarks(line);
    return i === 0 || /^\d{1,2}\W*\D*$/.test(text.slice(0, 6)) ? text.replace(PLAIN_MARK, `${OPEN}$1${CLOSE}`) : text;
  });
  const [, ...pieces] = withCountedMarks(join(texts)).split(/\ue000(?!(?:st|nd|rd|th)\ue001)([^\ue001]{1,8})\ue001/);
  return pieces.flatMap((marks, i) =>
    i % 2 === 0 && cleaned(pieces[i + 1])
      ? (marks.match(MARK) ?? []).map((mark): [string, string] => [mark, cleaned(pieces[i + 1])])
      : [],
  );
}

/** Notes on the authors have marks too. */
function isPlace(text: string): boolean {
  return (
    text.length < 400 &&
    !EDITORIAL.test(text) &&
    !/^(?:these|both|all|the first) (?:\w+ )?authors|contribut|^(?:joint|co-|deceased|author for)/i.test(text)
  );
}

/** Lines in runs, each line close under the one before. */
function stacksOf(lines: readonly Line[]): Line[][] {
  const stacks: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    if (i > 0 && isBelow(line, lines[i - 1]) && line.baseline - lines[i - 1].baseline < 1.7 * line.size)
      stacks[stacks.length - 1].push(line);
    else stacks.push([line]);
  }
  return stacks;
}

/** Some journals print affiliations in a footnote, or at the end of the paper. */
function affiliationsByMark(places: readonly Line[], flow: Flow): Map<string, string> {
  const isList = ({ lines, text }: Flow['blocks'][number]): boolean =>
    (lines[0].runs[0].raised || lines[1]?.runs[0].raised) &&
    AFFILIATION.test(text.slice(0, 120)) &&
    !/\b(?:supported|funded|thanks?|see)\b/i.test(text.slice(0, 200));
  const elsewhere = flow.blocks.filter(isList).flatMap(({ lines }) => markedIn(lines, flow));
  const inFront = stacksOf(places).flatMap((stack) => markedIn(stack, flow));
  return new Map([...inFront, ...elsewhere].filter(([, text]) => isPlace(text)).reverse());
}

/** Where a name is printed: its line, its extent there, and what follows it up to the next name. */
export interface Byline {
  line: Line;
  left: number;
  right: number;
  after: string;
}

export function bylinesOf(names: readonly string[], lines: readonly Line[]): (Byline | undefined)[] {
  const words = lines.flatMap((line) =>
    line.runs.flatMap((run) => {
      const step = (run.right - run.left) / Math.max(1, run.text.length);
      const pieces = run.raised
        ? [Object.assign([run.text], { index: 0 })]
        : [...run.text.matchAll(/[\p{L}\p{M}'’-]+|[^\p{L}\s]+/gu)];
      return pieces.map(({ 0: text, index }) => ({
        line,
        text,
        raised: run.raised,
        left: run.left + step * index,
        right: run.left + step * (index + text.length),
      }));
    }),
  );
  let from = 0;
  const spans = names.map((name) => {
    const keys = name
      .split(' ')
      .map(bare)
      .filter((key) => !/^(?:jr|sr|ii+)$/.test(key));
    const isFamily = ({ text, raised }: (typeof words)[number]): boolean =>
      !raised &&
      bare(text).length > 1 &&
      bare(text)
        .replace(/id$/, '')
        .endsWith((keys.at(-1) ?? '').replace(/id$/, '').slice(-6));
    const end = words.findIndex((word, at) => at >= from && isFamily(word));
    if (end < 0) return undefined;
    const start = words.findIndex(
      (word, at) =>
        at >= from && at <= end && !word.raised && bare(word.text) !== '' && keys[0].startsWith(bare(word.text)),
    );
    from = end + 1;
    return { start: start < 0 ? end : start, end };
  });
  return spans.map((span, i) => {
    if (!span) return undefined;
    const { line, right } = words[span.end];
    const rest = words.slice(span.end + 1, spans.slice(i + 1).find(Boolean)?.start);
    return {
      line,
      left: Math.min(words[span.start].left, right),
      right,
      after: rest.map(({ text, raised }) => (raised ? OPEN + text + CLOSE : text)).join(' '),
    };
  });
}

function marksIn(after: string): string[] {
  const raised = [...after.matchAll(/\ue000([^\ue001]*)\ue001/g)].map(([, marks]) => marks).join(',');
  const marks = `${raised.replace(/iD|ID/g, '')},${/^[\d\s,*∗†‡§¶]*/.exec(after)?.[0]}`;
  const spelt = marks.replace(/(\d+)[–-](\d+)/g, (_, low, high) =>
    Array.from({ length: Math.min(20, high - low + 1) }, (__, i) => Number(low) + i).join(),
  );
  return spelt.match(MARK) ?? [];
}

/** The part of a line that stands under a name, where several names stand side by side. */
function cellUnder({ runs, text }: Line, { left, right }: Byline): string {
  if (!text.includes('\t')) return text;
  const cells: Line['runs'][] = [[]];
  for (const run of runs) if (cells[cells.length - 1].push(run) && run.text.endsWith('\t')) cells.push([]);
  return (
    cells
      .find((cell) => cell[0]?.left < right && cell[cell.length - 1].right > left)
      ?.map((run) => run.text)
      .join('')
      .trim() ?? ''
  );
}

/** The affiliations between a name and the next line of names that has some under it. */
function placesUnder(byline: Byline, lines: readonly Line[], labels: Labels, { join }: Flow): string[] {
  const below = lines.slice(lines.indexOf(byline.line) + 1);
  const start = below.findIndex((line) => labels.get(line) === 'affiliation');
  const end = below.findIndex((line, i) => i > start && labels.get(line) === 'author');
  const own =
    start < 0 ? [] : below.slice(start, end < 0 ? undefined : end).filter((line) => labels.get(line) === 'affiliation');
  // Further on, an address for correspondence may repeat them.
  const near = stacksOf(own).filter(
    ([line], i, all) =>
      i === 0 || (isBelow(line, all[i - 1][0]) && line.baseline - (all[i - 1].at(-1)?.baseline ?? 0) < 3 * line.size),
  );
  return near.map((stack) => cleaned(join(stack.map((line) => cellUnder(line, byline)).filter(Boolean))));
}

/** `front` are the lines of authors and affiliations, in reading order. */
export function affiliationsOf(
  bylines: readonly (Byline | undefined)[],
  front: readonly Line[],
  labels: Labels,
  flow: Flow,
): string[][] {
  const marked = affiliationsByMark(
    front.filter((line) => labels.get(line) === 'affiliation'),
    flow,
  );
  const byMark = bylines.map((byline) => [
    ...new Set(marksIn(byline?.after ?? '').flatMap((mark) => marked.get(mark) ?? [])),
  ]);
  if (byMark.some(({ length }) => length > 0)) return byMark;
  return bylines.map((byline) => {
    if (!byline) return [];
    const beside = cleaned(byline.after.replace(/ ([,.])/g, '$1').replace(/^\W*\((.*)\)\W*$/, '$1'));
    return (AFFILIATION.test(beside) ? [beside] : placesUnder(byline, front, labels, flow)).filter(
      (text) => text && isPlace(text),
    );
  });
}

// Parses names and affiliations that are given as plain strings, with the labeller that reads a paper's byline.
import type { Person } from '../../paper/record.js';
import { type AddressPart, addressParts, countryCode } from '../../text/address.js';
import { asPrinted } from '../../text/normalise.js';
import { type Byline, labelByline, wordHints } from '../labels/label-words.js';
import { createJoiner, type Joiner } from '../layout/joiner.js';
import { textLayout } from '../layout/text-layout.js';
import { joinPrintedWords } from '../layout/words.js';
import type { LearnedParts } from '../parts.js';
import { type BylineItem, extractAuthors, groupBylineItems } from './authors.js';

export interface Affiliation {
  organisations: { type: 'department' | 'laboratory' | 'institution'; name: string }[];
  address: AddressPart[];
}

type LabelledWord = BylineItem['words'][number];

/** The labeller takes at most this many words, and in the worst case every character is a word. */
export const MOST_BYLINE_CHARACTERS = 8000;
/** The labeller reads only the start of a very long line, so long text is wrapped, after a comma where possible. */
const LINE = /.{1,1000}$|.{1,1000}[,;] |.{1,1000} |.{1,1000}/g;
/** In their usual order in an affiliation. */
const KINDS = ['department', 'institution', 'address'];
const DEPARTMENT = /\b(?:d[eé]pt|d[eé]part|division|facult)/i;
const LABORATORY = /\b(?:labs?|laborat\p{L}+)\b/iu;

function labelText(text: string, label: 'author' | 'affiliation', parts: LearnedParts): [Byline, Joiner] {
  const layout = textLayout((asPrinted(text).match(LINE) ?? []).join('\n'));
  const { lines } = layout.page(1);
  const hints = wordHints([], { title: null, authors: [] }, layout, parts.isCommonWord);
  const labels = new Map(lines.map((line) => [line, label]));
  return [labelByline(parts.reader.words.byline, lines, labels, hints), createJoiner(lines, parts.isWord)];
}

export function parseNames(text: string, parts: LearnedParts): Person[] {
  const [byline, join] = labelText(text, 'author', parts);
  return extractAuthors(groupBylineItems(byline), join).map(({ given, family }) => ({ given, family }));
}

/** An index into `KINDS`, or -1 for a word that is not labelled as part of an affiliation. */
function kindIndex({ label }: LabelledWord): number {
  return KINDS.findIndex((kind) => label.toLowerCase().endsWith(kind));
}

/**
 * Whether a word starts a new name without a comma before it, as where a line break was lost. It does if it has a later
 * kind than the word before, like "Example" in "Botany Example University".
 */
function startsName(word: LabelledWord, open: readonly LabelledWord[]): boolean {
  if (open.length < 2 || word.gap === 'none') return false;
  const before = open[open.length - 1];
  const areCapitalised = [before, word].every(({ text }) => /^[\p{Lu}\d]/u.test(text));
  return areCapitalised && kindIndex(before) >= 0 && kindIndex(word) > kindIndex(before);
}

/** The names in an affiliation, each with the kind that most of its words have. */
function splitPieces(words: readonly LabelledWord[]): { kind?: string; words: LabelledWord[] }[] {
  const pieces: LabelledWord[][] = [[]];
  for (const word of words) {
    const open = pieces[pieces.length - 1];
    if (/^[,;]$/.test(word.text)) pieces.push([]);
    else if (startsName(word, open)) pieces.push([word]);
    else open.push(word);
  }
  return pieces.map((piece) => ({
    kind: KINDS.find((_, index) => 2 * piece.filter((word) => kindIndex(word) === index).length > piece.length),
    words: piece,
  }));
}

function toAffiliation(words: readonly LabelledWord[], join: Joiner): Affiliation {
  const [organisations, places]: [Affiliation['organisations'], string[]] = [[], []];
  for (const { kind, words: pieceWords } of splitPieces(words)) {
    const name = joinPrintedWords(pieceWords, join).replace(/(?<=\p{L}{2})\.$/u, '');
    if (!/[\p{L}\d]/u.test(name)) continue;
    if (kind === 'address' || countryCode(name)) places.push(name);
    else if (kind !== 'department') organisations.push({ type: 'institution', name });
    else organisations.push({ type: LABORATORY.test(name) ? 'laboratory' : 'department', name });
  }
  // A centre or an institute counts as a department only if a larger institution is named too.
  const last = organisations.at(-1);
  if (last && !DEPARTMENT.test(last.name) && organisations.every(({ type }) => type !== 'institution'))
    last.type = 'institution';
  return { organisations, address: addressParts(places) };
}

/** Parses text that is known to be exactly one affiliation. No word is left out. */
export function parseAffiliation(text: string, parts: LearnedParts): Affiliation {
  const [{ words, labels }, join] = labelText(text, 'affiliation', parts);
  return toAffiliation(
    words.map((word, at) => ({ ...word, label: labels[at] })),
    join,
  );
}

/** Parses text that may list several affiliations, separated by their marks or by semicolons. */
export function parseAffiliations(text: string, parts: LearnedParts): Affiliation[] {
  return text.split(';').flatMap((piece) => {
    const [byline, join] = labelText(piece, 'affiliation', parts);
    const found = groupBylineItems(byline).flatMap(({ kind, words }) =>
      kind === 'affiliation' ? toAffiliation(words, join) : [],
    );
    return found.filter(({ organisations, address }) => organisations.length + address.length > 0);
  });
}

// The features of a word of the front matter, for a CRF. Each value is hashed with its feature's name, so the model
// needs no vocabulary.
import type { Features } from '../../../learn/learners/crf.js';
import { FeatureTable } from '../../../learn/learners/feature-table.js';
import { hashOf } from '../../../text/hash.js';
import type { WordList } from '../../layout/joiner.js';
import { type Layout, sameSize } from '../../layout/line.js';
import type { Word } from '../../layout/words.js';
import { AFFILIATION, COUNTRY, DEGREE, GROUP, JOURNAL_WORD, PARTICLE } from '../../wording.js';

export const WORD_FEATURE_BITS = 17;

/** What is known of a document before its words are labelled. */
export interface WordHints {
  layout: Layout;
  isCommonWord: WordList;
  /** For a word in lower case, a bit for each other place that has it: a field of the metadata, the title, a running head. */
  echoes: ReadonlyMap<string, number>;
}

/** Words that say what follows them, and then words that say what they are part of. */
const KINDS = Object.entries({
  volume: /^(?:vol|volume|v|band|bd|tome?|tomo)$/i,
  issue: /^(?:no|n|nr|num|number|issue|heft|núm)$/i,
  pages: /^(?:pp|p|pages?|article|id)$/i,
  received: /^(?:received|revised|submitted|recebido|recibido)$/i,
  accepted: /^(?:accepted|aceito|aceptado)$/i,
  published: /^(?:published|online|epub|©|copyright)$/i,
  fetched: /^(?:download(?:ed)?|accessed|retrieved|since|issn|isbn|tel|fax|grant)$/i,
  month:
    /^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?$|^(?:spring|summer|fall|autumn|winter)$/i,
  conjunction: /^(?:and|und|et|&)$/i,
  journal: JOURNAL_WORD,
  group: GROUP,
  affiliation: AFFILIATION,
  country: COUNTRY,
  degree: DEGREE,
  particle: PARTICLE,
}).map(([, pattern]) => pattern);
const CUE_KINDS = 7;
const CUE_REACH = 8;

function shapeOf(text: string): string {
  if (text.length > 5 && /[/@.]/.test(text)) return text.includes('@') ? '@' : 'url';
  if (/^\d/.test(text)) return /^(?:1[89]\d|20[0-3])\d$/.test(text) ? 'year' : `0${Math.min(5, text.length)}`;
  if (/\d$/.test(text)) return 'a0';
  if (/^\p{Lo}/u.test(text)) return `字${Math.min(5, text.length)}`;
  if (/^\p{Ll}/u.test(text)) return `a${Math.min(4, text.length)}`;
  if (/^\p{Lu}.*\p{Ll}/u.test(text)) return text.length > 3 ? 'Aaa' : 'Aa';
  if (/^\p{L}/u.test(text)) return `A${Math.min(4, text.length)}`;
  return /[-‐–—−]/.test(text) ? '-' : /[*∗†‡§¶#\p{So}\p{Co}]/u.test(text) ? '*' : text;
}

/** A word as numbers. */
interface Form {
  word: number;
  lower: string;
  shape: number;
  /** Its shape and kind, and whether English has it. */
  wordClass: number;
  kind: number;
  gap: number;
  echoes: number;
  isBreak: boolean;
}

const GAPS = ['none', 'space', 'cell', 'line'];
const EDGE: Form = { word: 1, lower: '', shape: 1, wordClass: 1, kind: -1, gap: 3, echoes: 0, isBreak: true };

function mix(a: number, b: number, c = 0): number {
  return Math.imul(Math.imul(a, 0x01000193) ^ b, 0x2c1b3c6d) ^ c;
}

function formOf({ text, run, gap }: Word, { isCommonWord, echoes }: WordHints): Form {
  const [lower, printedShape] = [text.toLowerCase(), shapeOf(text)];
  const isLetters = /^[aA字](?!0)/.test(printedShape);
  const kind = isLetters || text === '©' || text === '&' ? KINDS.findIndex((pattern) => pattern.test(text)) : -1;
  const shape = hashOf(printedShape) + Number(run.raised);
  return {
    word: isLetters ? hashOf(lower) : shape,
    lower,
    shape,
    wordClass: mix(shape, kind, Number(isLetters && lower.length > 3 && isCommonWord(lower))),
    kind,
    gap: GAPS.indexOf(gap),
    echoes: echoes.get(lower) ?? 0,
    isBreak: run.raised || /^[,;:|•·()，；、]$/.test(text) || lower === 'and',
  };
}

/** The words between two punctuation marks, superscripts or wide gaps. */
interface Clause {
  start: number;
  end: number;
  /** A bit for each kind of word in it. */
  kinds: number;
  /** The shapes of its first few words. */
  shapes: number;
}

function clausesOf(forms: readonly Form[]): Clause[] {
  const clauses: Clause[] = [];
  for (const [at, form] of forms.entries()) {
    const open = at > 0 && !form.isBreak && !forms[at - 1].isBreak && form.gap < 2 ? clauses[at - 1] : undefined;
    const clause = open ?? { start: at, end: at, kinds: 0, shapes: 0 };
    clause.end = at + 1;
    clause.kinds |= form.kind < 0 ? 0 : 1 << form.kind;
    if (at < clause.start + 6) clause.shapes = mix(clause.shapes, form.shape);
    clauses.push(clause);
  }
  return clauses;
}

/** A word in its sequence. */
interface Spot {
  at: number;
  words: readonly Word[];
  word: Word;
  form: Form;
  /** The form of the word that is some steps away. */
  near(steps: number): Form;
  clause: Clause;
  clauses: readonly Clause[];
  /** What its line is. */
  zone: number;
  /** The kind of the last word within reach that says what follows it. */
  cue: number;
  /** The kinds of word in the whole sequence, and whether a year has come yet. */
  allKinds: number;
  isAfterYear: boolean;
  /** Whether it is the number after the last that counted up from 1, as the marks of affiliations do. */
  countsUp: boolean;
  hints: WordHints;
}

function bucket(count: number): number {
  return count < 5 ? count : 3 + Math.floor(Math.log2(count));
}

function typeChange({ word, words, at }: Spot, other = words[at - 1]): number {
  return other ? Number(other.run.font === word.run.font) + 2 * Number(sameSize(other.run.size, word.run.size)) : -1;
}

function linkUnder({ word: { line, left, right }, hints }: Spot): number {
  const link = hints.layout
    .page(line.page)
    .links?.find((it) => Math.abs(line.baseline - it.middle) < line.size && it.left < right && it.right > left);
  return link ? ['orcid', 'mailto', 'doi.org', ''].findIndex((kind) => link.address.includes(kind)) : -1;
}

export const WORD_FEATURES = new FeatureTable<Spot>({
  zone: ({ zone }) => zone,
  word: ({ form }) => form.word,
  wordInZone: ({ form, zone }) => mix(form.word, zone),
  prefix: ({ form }) => hashOf(form.lower.slice(0, 3)),
  suffix: ({ form }) => hashOf(form.lower.slice(-3)),
  classInZone: ({ form, zone }) => mix(form.wordClass, zone),
  gaps: ({ form, near, zone }) => mix(form.shape, 4 * form.gap + near(1).gap, zone),
  'word-2': ({ near }) => near(-2).word,
  'word-1': ({ near }) => near(-1).word,
  'word+1': ({ near }) => near(1).word,
  'word+2': ({ near }) => near(2).word,
  'class-2': ({ near }) => near(-2).wordClass,
  'class-1': ({ near, form }) => mix(near(-1).wordClass, form.gap),
  'class+1': ({ near }) => mix(near(1).wordClass, near(1).gap),
  'class+2': ({ near }) => near(2).wordClass,
  'shapes-2..0': ({ near, form }) => mix(near(-2).shape, near(-1).shape, form.shape),
  'shapes-1..1': ({ near, form }) => mix(near(-1).shape, form.shape, near(1).shape),
  'shapes0..2': ({ near, form }) => mix(form.shape, near(1).shape, near(2).shape),
  'shapes-4..-1': ({ near }) => mix(mix(near(-4).shape, near(-3).shape), near(-2).shape, near(-1).shape),
  'shapes1..4': ({ near }) => mix(mix(near(1).shape, near(2).shape), near(3).shape, near(4).shape),
  'classes-2..0': ({ near, form }) => mix(near(-2).wordClass, near(-1).wordClass, form.shape),
  'classes-1..0': ({ near, form }) => mix(near(-1).wordClass, form.shape, form.gap),
  'classes0..1': ({ near, form }) => mix(form.shape, near(1).wordClass, near(1).gap),
  cue: ({ cue, form }) => mix(cue, form.shape),
  countsUp: ({ countsUp, form, near }) => (countsUp ? mix(form.gap, near(-1).shape, near(1).shape) : 0),
  countsUpInZone: ({ countsUp, zone, near }) => mix(Number(countsUp), zone, near(1).shape),
  afterYear: ({ isAfterYear, form, near }) => mix(Number(isAfterYear), form.shape, near(-1).shape),
  'clause.place': ({ at, clause, form }) => mix(bucket(at - clause.start), bucket(clause.end - at), form.shape),
  'clause.kinds': ({ clause, zone }) => mix(clause.kinds, zone),
  'clause.shapes': ({ at, clause }) => mix(clause.shapes, Math.min(6, at - clause.start)),
  'clause.first': ({ at, clause, near }) => near(clause.start - at).word,
  'clause.last': ({ at, clause, near }) => near(clause.end - 1 - at).wordClass,
  'clause.edges': ({ at, clause, near }) =>
    mix(near(clause.start - 1 - at).shape, near(clause.end - at).shape, near(clause.end + 1 - at).shape),
  'previousClause.kinds': ({ clause, clauses, form }) => mix(clauses[clause.start - 2]?.kinds ?? -1, form.gap),
  'nextClause.kinds': ({ clause, clauses }) => clauses[clause.end + 1]?.kinds ?? -1,
  'sequence.place': ({ at, words, form }) => mix(bucket(at), bucket(words.length), form.shape),
  'sequence.kinds': ({ allKinds, form }) => mix(allKinds & 0x27f, form.shape),
  typeOfPrevious: (spot) => mix(typeChange(spot), spot.form.gap, spot.zone),
  typeOfFirst: (spot) => mix(typeChange(spot, spot.words[0]), spot.zone),
  type: ({ word: { run, line }, form }) =>
    mix(Number(run.bold) + 2 * Number(run.italic) + 4 * Number(run.size < 0.9 * line.size), form.shape),
  newLine: ({ word: { line }, words, at, form, near }) => {
    const above = words[at - 1]?.line;
    if (form.gap < 3 || !above) return -1;
    return mix(
      Math.round(Math.min(3, Math.abs(line.baseline - above.baseline) / line.size) * 2),
      Math.sign(Math.round((line.right - above.right) / 30)),
      near(-1).wordClass,
    );
  },
  listAbove: ({ words, at, form, near }) => {
    const above = form.gap === 3 ? words[at - 1]?.line : undefined;
    return above
      ? mix(Math.min(3, above.text.split(',').length), Number(above.runs.some(({ raised }) => raised)), near(-1).shape)
      : -1;
  },
  echoes: ({ form }) => mix(form.echoes, form.shape),
  echoesInZone: ({ form, zone }) => mix(form.echoes, zone),
  'echoes-1..1': ({ form, near }) => mix(near(-1).echoes, form.echoes, near(1).echoes),
  link: linkUnder,
});

const NAME_HASHES = WORD_FEATURES.names.map((name) => hashOf(name));

/** `zoneOf` says what a word's line is. */
export function wordFeatures(words: readonly Word[], zoneOf: (word: Word) => string, hints: WordHints): Features {
  const forms = words.map((word) => formOf(word, hints));
  const clauses = clausesOf(forms);
  const allKinds = clauses.reduce((all, { kinds }) => all | kinds, 0);
  const width = NAME_HASHES.length;
  const numbers = new Int32Array(width * words.length);
  let [cueAt, isAfterYear, count] = [Number.NEGATIVE_INFINITY, false, 0];
  for (const [at, word] of words.entries()) {
    const form = forms[at];
    const near = (steps: number): Form => (at + steps >= 0 && at + steps < forms.length ? forms[at + steps] : EDGE);
    const cue = at - cueAt <= CUE_REACH ? forms[cueAt].kind : -1;
    const zone = hashOf(zoneOf(word));
    const countsUp = word.text === `${count + 1}` && zoneOf(word) === 'affiliation';
    count += Number(countsUp);
    WORD_FEATURES.fill(
      { at, words, word, form, near, clause: clauses[at], clauses, zone, cue, allKinds, isAfterYear, countsUp, hints },
      numbers,
      at * width,
    );
    for (let i = 0, k = at * width; i < width; i++, k++)
      numbers[k] =
        Math.imul(NAME_HASHES[i] ^ Math.imul(numbers[k], 0x85ebca6b) ^ (numbers[k] >>> 15), 0x9e3779b1) >>>
        (32 - WORD_FEATURE_BITS);
    if (form.kind >= 0 && form.kind < CUE_KINDS) cueAt = at;
    isAfterYear ||= /^(?:19|20)\d\d$/.test(word.text);
  }
  return { numbers, width };
}

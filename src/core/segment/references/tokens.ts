// A reference as tokens, and each token's features for the CRF. A feature is a hash, so the model needs no vocabulary.
import type { Features } from '../../learn/learners/crf.js';
import { hashOf } from '../../text/hash.js';
import type { WordList } from '../layout/joiner.js';

export interface Token {
  text: string;
  start: number;
  end: number;
}

export const FEATURE_BITS = 18;

/** A web address or a DOI is one token. A change of case parts words that lost the space between them. */
const TOKEN =
  /(?:https?:\/\/|www\.|10\.\d{4,9}\/)\S*[^\s.,;)\]]|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|\p{Lu}[\p{Lu}\p{M}]*(?!\p{Ll})|[\p{L}\p{M}]+|\d+|\S/gu;

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const token of text.match(TOKEN) ?? []) {
    const start = text.indexOf(token, end);
    end = start + token.length;
    tokens.push({ text: token, start, end });
  }
  return tokens;
}

function shapeOf(token: string): string {
  if (token.length > 8 && /[/.]/.test(token)) return token.startsWith('10.') ? 'doi' : 'url';
  if (/^\d/.test(token)) return /^(?:1[5-9]\d|20[0-3])\d$/.test(token) ? 'year' : `0${Math.min(5, token.length)}`;
  if (/^\p{Ll}/u.test(token)) return `a${Math.min(4, token.length)}`;
  if (/^\p{Lu}\p{Ll}/u.test(token)) return token.length > 4 ? 'Aaa' : 'Aa';
  if (/^\p{L}/u.test(token)) return `A${Math.min(4, token.length)}`;
  if (/[-‐–—−]/.test(token)) return '-';
  return /["“”„«»]/.test(token) ? '"' : /['‘’`]/.test(token) ? "'" : token;
}

/** Words that name a kind of field, whatever their own counts in the training data. */
const KINDS: readonly RegExp[] = [
  /^(?:j|journal|proc|proceedings|conf|conference|symp|symposium|workshop|trans|transactions|rev|review|lett|letters|ann|annals|bull|bulletin|acta|revue|revista|zeitschrift|quarterly|magazine|handbook|encyclopedia)$/,
  /^(?:press|verlag|publishers?|publishing|publications|books|springer|wiley|elsevier|routledge|sage|blackwell|inc|ltd|editions|editora|gallimard|penguin)$/,
  /^(?:eds?|editors?|edited|hrsg|hg|dir|orgs?)$/,
  /^(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|january|february|march|april|june|july|august|september|october|november|december)$/,
  /^(?:univ|university|universität|université|institute|department|dept|organization|agency|society|association|committee|ministry|council|collaboration|group)$/,
  /^(?:thesis|dissertation|diss|phd|report|manuscript|preprint|submitted|unpublished|accessed|retrieved|available|online|cited|isbn|issn|pmid)$/,
  /^(?:of|the|and|for|in|on|with|to|an|a|from|by)$/,
  /^(?:london|york|berlin|paris|oxford|cambridge|chicago|boston|washington|amsterdam|heidelberg|geneva|usa|uk|ny|ca|ma|nj|dc)$/,
];

function bucket(count: number): number {
  return count < 4 ? count : Math.min(9, 2 + Math.floor(Math.log2(count)));
}

/** What is the same of a token wherever it stands. */
interface Form {
  shape: string;
  /** In lower case, or its shape where it is no word. */
  word: string;
  kind: number;
  wordHash: number;
  shapeHash: number;
  /** Its shape and kind, and whether English has the word. */
  wordClass: number;
  /** The hashes of its first three, last three and last two letters. */
  affixes: number[];
}

/** What the model learned as the shape of a token past either end. */
const OUTSIDE = 'undefined';
const MOST_FORMS = 50_000;
const knownForms = new WeakMap<WordList, Map<string, Form>>();

function formsOf(tokens: readonly Token[], isWord: WordList): Form[] {
  const known = knownForms.get(isWord) ?? new Map<string, Form>();
  knownForms.set(isWord, known);
  if (known.size > MOST_FORMS) known.clear();
  const describe = (token: string): Form => {
    // A substring keeps its whole text alive, so this is a copy.
    const text = token.length > 12 ? structuredClone(token) : token;
    const shape = shapeOf(text);
    const word = /^[aA]/.test(shape) ? text.toLowerCase() : shape;
    const kind = word.length > 12 ? -1 : KINDS.findIndex((it) => it.test(word));
    const [wordHash, shapeHash, ...affixes] = [word, shape, word.slice(0, 3), word.slice(-3), word.slice(-2)].map(
      (it) => hashOf(it),
    );
    const form = {
      shape,
      word,
      kind,
      wordHash,
      shapeHash,
      wordClass: (shapeHash + 2 * kind + Number(word.length > 3 && isWord(word))) | 0,
      affixes,
    };
    known.set(text, form);
    return form;
  };
  return tokens.map(({ text }) => known.get(text) ?? describe(text));
}

/** For each token, a description of the stretch between punctuation marks that it is in: its length, case and first word. */
function clausesOf(words: readonly string[], shapes: readonly string[], kinds: readonly number[]): number[][] {
  const rows: number[][] = [];
  const isEnd = (at: number): boolean =>
    ',;:"()?'.includes(shapes[at]) || (shapes[at] === '.' && at > 0 && words[at - 1].length > 1);
  const shapeAt = (at: number): string => (at >= 0 && at < shapes.length ? shapes[at] : OUTSIDE);
  const hashOfThree = (a: number, b: number, c: number): number =>
    hashOf(shapeAt(c), hashOf(' ', hashOf(shapeAt(b), hashOf(' ', hashOf(shapeAt(a))))));
  for (let start = 0, end = 0, number = 0; start < words.length; start = end + 1, number++) {
    for (end = start; end < words.length - 1 && !isEnd(end); ) end++;
    let [lower, capitalised, kind, opening] = [0, 0, 0, hashOf(shapes[start])];
    for (let at = start; at <= end; at++) {
      if (shapes[at][0] === 'a') lower++;
      if (shapes[at][0] === 'A') capitalised++;
      if (kinds[at] >= 0 && kinds[at] < 6) kind |= 1 << kinds[at];
      if (at > start && at < start + 6) opening = hashOf(shapes[at], hashOf(',', opening));
    }
    const row = [
      100 * bucket(lower) + bucket(capitalised),
      hashOf(words[start]),
      hashOfThree(start - 1, end, end + 1),
      kind,
      hashOf(end > 0 ? words[end - 1] : OUTSIDE),
      hashOf(` ${bucket(end + 1 - start)}`, hashOfThree(end + 1, end + 2, end + 3)),
      opening,
      bucket(number),
    ];
    for (let at = start; at <= end; at++) rows.push(row);
  }
  return rows;
}

/** For each token: what has come before it, and what the whole reference has. */
function historyOf(words: readonly string[], shapes: readonly string[], kinds: readonly number[]): number[][] {
  let [isQuoted, depth, years, sentences, ins, longest, run] = [false, 0, 0, 0, 0, 0, 0];
  const allYears = shapes.filter((shape) => shape === 'year').length;
  const hasInitials = shapes.slice(0, 8).some((shape) => shape === 'A1' || shape === 'A2');
  const whole =
    Math.min(2, allYears) + 3 * Number(hasInitials) + 6 * Number(shapes.includes('"')) + 12 * Number(kinds.includes(1));
  const [lastIn, lastEditor] = [
    words.findLastIndex((word, i) => word === 'in' && /^[.,"']$/.test(shapes[i - 1] ?? '')),
    kinds.lastIndexOf(2),
  ];
  return shapes.map((shape, i) => {
    if (shape === '"') isQuoted = !isQuoted;
    if (shape === '(' || shape === '[') depth++;
    if ((shape === ')' || shape === ']') && depth > 0) depth--;
    if (i > 0 && shapes[i - 1] === 'year') years++;
    if (i > 1 && shapes[i - 1] === '.' && words[i - 2].length > 1) sentences++;
    if (i > 0 && i - 1 === lastIn) ins = 1;
    run = (shape[0] === 'a' || shape[0] === 'A') && shape !== 'A1' ? run + 1 : 0;
    longest = Math.max(longest, run);
    const editors = lastEditor < 0 ? 0 : i < lastEditor ? 1 : 2;
    return [
      Number(isQuoted) + 2 * Math.min(1, depth),
      100 * Math.min(2, years) + 10 * Math.min(2, allYears - years) + Math.min(4, sentences),
      100 * ins + 10 * editors + Math.sign(lastIn),
      100 * bucket(longest) + bucket(run),
      whole,
      Math.floor((8 * i) / shapes.length),
      bucket(shapes.length - i),
    ];
  });
}

const WIDTH = 46;

/** How far a token's features look to either side. */
const REACH = 4;

function pair(a: number, b: number): number {
  return Math.imul(a, 0x01000193) ^ b;
}

export function featuresOf(tokens: readonly Token[], isWord: WordList): Features {
  const forms = formsOf(tokens, isWord);
  const [words, shapes, kinds] = [
    forms.map(({ word }) => word),
    forms.map(({ shape }) => shape),
    forms.map(({ kind }) => kind),
  ];
  const [clauses, histories] = [clausesOf(words, shapes, kinds), historyOf(words, shapes, kinds)];
  const edge: Form = { shape: '', word: '', kind: -1, wordHash: 1, shapeHash: 1, wordClass: 0, affixes: [] };
  const near = [edge, edge, edge, edge, ...forms, edge, edge, edge, edge];
  const numbers = new Int32Array(WIDTH * tokens.length);
  for (let i = 0, at = 0; i < tokens.length; i++) {
    const [own, clause, history] = [i + REACH, clauses[i], histories[i]];
    const { wordHash, shapeHash: shape, affixes } = forms[i];
    const isLast = i === tokens.length - 1;
    for (let k = own - 2; k <= own + 2; k++) numbers[at++] = near[k] === edge ? 0 : near[k].wordHash;
    for (let k = own - 3; k <= own + 3; k++) numbers[at++] = near[k].wordClass;
    for (let k = own - 3; k <= own + 1; k++)
      numbers[at++] = pair(pair(near[k].shapeHash, near[k + 1].shapeHash), near[k + 2].shapeHash);
    numbers[at++] = pair(near[own - 1].wordHash, shape);
    numbers[at++] = pair(shape, near[own + 1].wordHash);
    numbers[at++] = pair(pair(near[own - 2].wordHash, near[own - 1].shapeHash), shape);
    numbers[at++] = pair(wordHash, near[own + 1].shapeHash);
    numbers[at++] = pair(
      shape,
      Number(i > 0 && tokens[i].start === tokens[i - 1].end) +
        2 * Number(!isLast && tokens[i].end === tokens[i + 1].start),
    );
    for (let k = 0; k < affixes.length; k++) numbers[at++] = affixes[k];
    numbers[at++] = pair(
      pair(near[own + 1].shapeHash, near[own + 2].shapeHash),
      pair(near[own + 3].shapeHash, near[own + 4].shapeHash),
    );
    for (let k = 0; k < clause.length; k++) numbers[at++] = clause[k];
    for (let k = 0; k < history.length; k++) numbers[at++] = history[k];
    numbers[at++] = pair(shape, history[1]);
    numbers[at++] = pair(shape, history[2]);
    numbers[at++] = pair(clause[0], history[1]);
    numbers[at++] = pair(isLast ? 1 : clauses[i + 1][0], shape);
    numbers[at++] = pair(isLast ? 1 : clauses[i + 1][3], shape);
    // Each value is hashed with its place, so that equal values of two features differ.
    for (let place = 1, k = at - WIDTH; k < at; place++, k++)
      numbers[k] =
        Math.imul(
          Math.imul(place, 0x27d4eb2f) ^ Math.imul(numbers[k], 0x85ebca6b) ^ (numbers[k] >>> 15),
          0x9e3779b1,
        ) >>>
        (32 - FEATURE_BITS);
  }
  return { numbers, width: WIDTH };
}

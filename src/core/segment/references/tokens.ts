// Splits a reference into tokens, and computes each token's features for the CRF. Features are hashed, so the model
// needs no vocabulary.
import type { Features } from '../../learn/learners/crf.js';
import { fnv1aHash } from '../../text/hash.js';
import type { WordList } from '../layout/joiner.js';

export interface ReferenceToken {
  text: string;
  start: number;
  end: number;
}

export const FEATURE_BITS = 18;

/** A URL or a DOI is one token. A change of case separates words that have lost the space between them. */
const TOKEN =
  /(?:https?:\/\/|www\.|10\.\d{4,9}\/)\S*[^\s.,;)\]]|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|\p{Lu}[\p{Lu}\p{M}]*(?!\p{Ll})|[\p{L}\p{M}]+|\d+|\S/gu;

export function tokenizeReference(text: string): ReferenceToken[] {
  const tokens: ReferenceToken[] = [];
  let end = 0;
  for (const token of text.match(TOKEN) ?? []) {
    const start = text.indexOf(token, end);
    end = start + token.length;
    tokens.push({ text: token, start, end });
  }
  return tokens;
}

function tokenShape(token: string): string {
  if (token.length > 8 && /[/.]/.test(token)) return token.startsWith('10.') ? 'doi' : 'url';
  if (/^\d/.test(token)) return /^(?:1[5-9]\d|20[0-3])\d$/.test(token) ? 'year' : `0${Math.min(5, token.length)}`;
  if (/^\p{Ll}/u.test(token)) return `a${Math.min(4, token.length)}`;
  if (/^\p{Lu}\p{Ll}/u.test(token)) return token.length > 4 ? 'Aaa' : 'Aa';
  // Letters without case, as in Chinese and Korean, where a name has two or three and a title many.
  if (/^\p{Lo}/u.test(token)) return `Ao${bucket(token.length)}`;
  if (/^\p{L}/u.test(token)) return `A${Math.min(4, token.length)}`;
  if (/[-‐–—−]/.test(token)) return '-';
  return /["“”„«»]/.test(token) ? '"' : /['‘’`]/.test(token) ? "'" : token.replace('。', '.').normalize('NFKC');
}

/**
 * Classes of words that hint at a field, however rare each word is in the training data. In order: venues, publishers,
 * editors, months, organisations, notes, function words and places.
 */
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
  return count < 4 ? count : Math.min(9, 33 - Math.clz32(count));
}

function hashPair(a: number, b: number): number {
  return Math.imul(a, 0x01000193) ^ b;
}

/** The attributes of a token that do not depend on its context, and so can be cached. */
interface TokenForm {
  shape: string;
  /** The token in lower case, or its shape if it is not a word. */
  word: string;
  kind: number;
  wordHash: number;
  shapeHash: number;
  /** A hash of the token's shape, its kind, and whether it is an English word. */
  wordClass: number;
  /** The hashes of its first three and last three letters. */
  affixes: number[];
}

const MOST_FORMS = 50_000;
const knownForms = new WeakMap<WordList, Map<string, TokenForm>>();

function describeTokens(tokens: readonly ReferenceToken[], isWord: WordList): TokenForm[] {
  const known = knownForms.get(isWord) ?? new Map<string, TokenForm>();
  knownForms.set(isWord, known);
  if (known.size > MOST_FORMS) known.clear();
  const describe = (token: string): TokenForm => {
    // A substring keeps its whole parent string in memory, so the cache holds a copy.
    const text = token.length > 12 ? structuredClone(token) : token;
    const shape = tokenShape(text);
    const word = /^[aA]/.test(shape) ? text.toLowerCase() : shape;
    const kind = word.length > 12 ? -1 : KINDS.findIndex((it) => it.test(word));
    const [wordHash, shapeHash, ...affixes] = [word, shape, word.slice(0, 3), word.slice(-3)].map((it) =>
      fnv1aHash(it),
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

/**
 * For each token, features of its clause (the text between two punctuation marks), such as its length, case and first
 * word.
 */
function describeClauses(forms: readonly TokenForm[]): number[][] {
  const rows: number[][] = [];
  const isEnd = (at: number): boolean =>
    ',;:"()?'.includes(forms[at].shape) || (forms[at].shape === '.' && at > 0 && forms[at - 1].word.length > 1);
  const shapeAt = (at: number): number => (at >= 0 && at < forms.length ? forms[at].shapeHash : 1);
  for (let start = 0, end = 0, number = 0; start < forms.length; start = end + 1, number++) {
    for (end = start; end < forms.length - 1 && !isEnd(end); ) end++;
    let [lower, capitalised, kinds, opening] = [0, 0, 0, 0];
    for (let at = start; at <= end; at++) {
      const { shape, shapeHash, kind } = forms[at];
      if (shape[0] === 'a') lower++;
      if (shape[0] === 'A') capitalised++;
      if (kind >= 0 && kind < 6) kinds |= 1 << kind;
      if (at < start + 6) opening = hashPair(opening, shapeHash);
    }
    const row = [
      100 * bucket(lower) + bucket(capitalised),
      forms[start].wordHash,
      hashPair(hashPair(shapeAt(start - 1), shapeAt(end)), shapeAt(end + 1)),
      kinds,
      end > 0 ? forms[end - 1].wordHash : 1,
      hashPair(hashPair(hashPair(shapeAt(end + 1), shapeAt(end + 2)), shapeAt(end + 3)), bucket(end + 1 - start)),
      opening,
      bucket(number),
    ];
    for (let at = start; at <= end; at++) rows.push(row);
  }
  return rows;
}

/** For each token, features of what has come before it (quotes, brackets, years) and of the whole reference. */
function describeHistory(forms: readonly TokenForm[], shapes: readonly string[]): number[][] {
  const [words, kinds] = [forms.map(({ word }) => word), forms.map(({ kind }) => kind)];
  let [isQuoted, depth, years, sentences, ins, longest, run] = [false, 0, 0, 0, 0, 0, 0];
  const allYears = shapes.filter((shape) => shape === 'year').length;
  const hasInitials = shapes.slice(0, 8).some((shape) => shape === 'A1' || shape === 'A2');
  const whole =
    Math.min(2, allYears) + 3 * Number(hasInitials) + 6 * Number(shapes.includes('"')) + 12 * Number(kinds.includes(1));
  const lastIn = words.findLastIndex((word, i) => word === 'in' && /^[.,"']$/.test(shapes[i - 1] ?? ''));
  const lastEditor = kinds.lastIndexOf(2);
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

/**
 * For each token, features of the sentence that it is in. The title is most often the sentence with the most lower-case
 * words, and the journal's name fills the sentences between the title and the next number.
 */
function describeSentences(shapes: readonly string[]): number[][] {
  const sentences: { end: number; small: number; size: number; hasNumber: boolean }[] = [];
  let title = 0;
  for (let at = 0, small = 0, words = 0, hasNumber = false; at < shapes.length; at++) {
    const shape = shapes[at];
    if (shape[0] === 'a' && shape !== 'a1') small++;
    if (shape[0] === 'a' || shape[1] === 'a') words++;
    // The number in "2-year study" or "3D" is part of a word.
    if (shape[0] === '0' || shape === 'year') hasNumber ||= !/^[aA-]/.test(shapes[at + 1] ?? '');
    if (shape !== '.' && shape !== '?' && at < shapes.length - 1) continue;
    const size = 100 * bucket(small) + 10 * bucket(words) + Number(hasNumber);
    sentences.push({ end: at + 1, small, size, hasNumber });
    if (small > sentences[title].small) title = sentences.length - 1;
    [small, words, hasNumber] = [0, 0, false];
  }
  const rows: number[][] = [];
  for (const [i, { end, size }] of sentences.entries()) {
    let toNumber = 0;
    while (toNumber < 4 && sentences[i + toNumber]?.hasNumber === false) toNumber++;
    const row = [10 * Math.max(-2, Math.min(3, i - title)) + toNumber, size, sentences[i + 1]?.size ?? -1];
    while (rows.length < end) rows.push(row);
  }
  return rows;
}

const WIDTH = 50;

/** How far a token's features look to either side. */
const REACH = 4;

export function referenceFeatures(tokens: readonly ReferenceToken[], isWord: WordList): Features {
  const forms = describeTokens(tokens, isWord);
  const shapes = forms.map(({ shape }) => shape);
  const [clauses, sentences, histories] = [
    describeClauses(forms),
    describeSentences(shapes),
    describeHistory(forms, shapes),
  ];
  // How the first name is printed, such as "Doe JK," or "J. Doe", says much about the citation style.
  const first = shapes.findIndex((shape) => shape[0] === 'A');
  const opening = shapes.slice(first, first + 4).join();
  const style = fnv1aHash(opening.replace(/Aa+/g, 'name').replace(/Ao?\d/g, 'initials'));
  const edge: TokenForm = { shape: '', word: '', kind: -1, wordHash: 1, shapeHash: 1, wordClass: 0, affixes: [] };
  const near = [edge, edge, edge, edge, ...forms, edge, edge, edge, edge];
  const touchesNext = (i: number): number => Number(i >= 0 && tokens[i].end === tokens[i + 1]?.start);
  const numbers = new Int32Array(WIDTH * tokens.length);
  for (let i = 0, at = 0; i < tokens.length; i++) {
    const [centre, clause, sentence, history] = [i + REACH, clauses[i], sentences[i], histories[i]];
    const { wordHash, shapeHash: shape, affixes } = forms[i];
    const isLast = i === tokens.length - 1;
    for (let k = centre - 2; k <= centre + 2; k++) numbers[at++] = near[k] === edge ? 0 : near[k].wordHash;
    for (let k = centre - 2; k <= centre + 2; k++) numbers[at++] = near[k].wordClass;
    for (let k = centre - 3; k <= centre + 1; k++)
      numbers[at++] = hashPair(hashPair(near[k].shapeHash, near[k + 1].shapeHash), near[k + 2].shapeHash);
    numbers[at++] = hashPair(near[centre - 1].wordHash, shape);
    numbers[at++] = hashPair(shape, near[centre + 1].wordHash);
    numbers[at++] = hashPair(hashPair(near[centre - 2].wordHash, near[centre - 1].shapeHash), shape);
    numbers[at++] = hashPair(wordHash, near[centre + 1].shapeHash);
    numbers[at++] = hashPair(hashPair(shape, near[centre + 1].shapeHash), touchesNext(i - 1) + 2 * touchesNext(i));
    for (let k = 0; k < affixes.length; k++) numbers[at++] = affixes[k];
    numbers[at++] = hashPair(
      hashPair(near[centre + 1].shapeHash, near[centre + 2].shapeHash),
      hashPair(near[centre + 3].shapeHash, near[centre + 4].shapeHash),
    );
    for (let k = 0; k < clause.length; k++) numbers[at++] = clause[k];
    for (let k = 0; k < history.length; k++) numbers[at++] = history[k];
    numbers[at++] = hashPair(shape, history[1]);
    numbers[at++] = hashPair(shape, history[2]);
    numbers[at++] = hashPair(clause[0], history[1]);
    numbers[at++] = hashPair(isLast ? 1 : clauses[i + 1][0], shape);
    numbers[at++] = hashPair(isLast ? 1 : clauses[i + 1][3], shape);
    numbers[at++] = hashPair(sentence[0], shape);
    numbers[at++] = hashPair(sentence[0], sentence[1]);
    numbers[at++] = hashPair(sentence[1], shape);
    numbers[at++] = hashPair(hashPair(sentence[1], sentence[2]), shape);
    numbers[at++] = hashPair(hashPair(style, shape), history[1]);
    numbers[at++] = hashPair(hashPair(style, near[centre - 1].shapeHash), hashPair(shape, near[centre + 1].shapeHash));
    numbers[at++] = hashPair(style, clause[2]);
    // Each value is hashed with its feature's position, so that equal values of two features get different weights.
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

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
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token,
    start: index,
    end: index + token.length,
  }));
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

/** For each token, a description of the stretch between punctuation marks that it is in: its length, case and first word. */
function clausesOf(words: readonly string[], shapes: readonly string[], kinds: readonly number[]): number[][] {
  const rows: number[][] = [];
  for (let start = 0, end = 0, number = 0; start < words.length; start = end + 1, number++) {
    const isEnd = (at: number): boolean =>
      /^[,;:"()?]$/.test(shapes[at]) || (shapes[at] === '.' && (words[at - 1]?.length ?? 0) > 1);
    for (end = start; end < words.length - 1 && !isEnd(end); ) end++;
    const own = shapes.slice(start, end + 1);
    const [lower, capitalised] = ['a', 'A'].map((initial) => own.filter((shape) => shape[0] === initial).length);
    const kind = kinds.slice(start, end + 1).reduce((mask, it) => (it >= 0 && it < 6 ? mask | (1 << it) : mask), 0);
    const row = [
      100 * bucket(lower) + bucket(capitalised),
      hashOf(words[start]),
      hashOf(`${shapes[start - 1]} ${shapes[end]} ${shapes[end + 1]}`),
      kind,
      hashOf(`${words[end - 1]}`),
      hashOf(`${shapes[end + 1]} ${shapes[end + 2]} ${shapes[end + 3]} ${bucket(own.length)}`),
      hashOf(own.slice(0, 6).join()),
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
    depth = Math.max(0, depth + Number('(['.includes(shape)) - Number(')]'.includes(shape)));
    if (shapes[i - 1] === 'year') years++;
    if (shapes[i - 1] === '.' && words[i - 2]?.length > 1) sentences++;
    if (i > 0 && i - 1 === lastIn) ins = 1;
    run = /^[aA]/.test(shape) && shape !== 'A1' ? run + 1 : 0;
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

export function featuresOf(tokens: readonly Token[], isWord: WordList): Features {
  const shapes = tokens.map(({ text }) => shapeOf(text));
  const words = tokens.map(({ text }, i) => (/^[aA]/.test(shapes[i]) ? text.toLowerCase() : shapes[i]));
  const kinds = words.map((word) => (word.length > 12 ? -1 : KINDS.findIndex((kind) => kind.test(word))));
  const [wordHashes, shapeHashes] = [words.map((word) => hashOf(word)), shapes.map((shape) => hashOf(shape))];
  const classes = words.map((word, i) => shapeHashes[i] + 2 * kinds[i] + Number(word.length > 3 && isWord(word)));
  const [clauses, histories] = [clausesOf(words, shapes, kinds), historyOf(words, shapes, kinds)];
  const numbers = new Int32Array(WIDTH * tokens.length);
  const pair = (a = 1, b = 1): number => Math.imul(a, 0x01000193) ^ b;
  let at = 0;
  const add = (value = 0): void => {
    numbers[at] =
      Math.imul(Math.imul((at % WIDTH) + 1, 0x27d4eb2f) ^ Math.imul(value, 0x85ebca6b) ^ (value >>> 15), 0x9e3779b1) >>>
      (32 - FEATURE_BITS);
    at++;
  };
  for (const [i, word] of words.entries()) {
    const shape = shapeHashes[i];
    const spacing = Number(tokens[i].start === tokens[i - 1]?.end) + 2 * Number(tokens[i].end === tokens[i + 1]?.start);
    for (let offset = -2; offset <= 2; offset++) add(wordHashes[i + offset]);
    for (let offset = -3; offset <= 3; offset++) add(classes[i + offset]);
    for (let offset = -3; offset <= 1; offset++)
      add(pair(pair(shapeHashes[i + offset], shapeHashes[i + offset + 1]), shapeHashes[i + offset + 2]));
    add(pair(wordHashes[i - 1], shape));
    add(pair(shape, wordHashes[i + 1]));
    add(pair(pair(wordHashes[i - 2], shapeHashes[i - 1]), shape));
    add(pair(wordHashes[i], shapeHashes[i + 1]));
    add(pair(shape, spacing));
    add(hashOf(word.slice(0, 3)));
    add(hashOf(word.slice(-3)));
    add(hashOf(word.slice(-2)));
    add(pair(pair(shapeHashes[i + 1], shapeHashes[i + 2]), pair(shapeHashes[i + 3], shapeHashes[i + 4])));
    for (const value of clauses[i]) add(value);
    for (const value of histories[i]) add(value);
    add(pair(shape, histories[i][1]));
    add(pair(shape, histories[i][2]));
    add(pair(clauses[i][0], histories[i][1]));
    add(pair(clauses[i + 1]?.[0], shape));
    add(pair(clauses[i + 1]?.[3], shape));
  }
  return { numbers, width: WIDTH };
}

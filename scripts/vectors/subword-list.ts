// The multilingual teacher's subwords that the table uses: lower-cased, all letters, and in a supported script.
import {
  addScaled,
  denseRow,
  dot,
  type Matrix,
  meanRow,
  scaleTo,
  subtractFromRows,
  zeros,
} from '#src/core/features/matrix.js';
import { WORD_START } from '#src/core/vectors/subwords.js';
import { askTeacher, listTeacherSubwords, TEACHERS } from './teachers.js';

export interface Subword {
  spelling: string;
  script: number;
  probability: number;
  /** The subword's weight in a text's vector. */
  weight: number;
}

const SCRIPTS = [
  'Latin',
  'Cyrillic',
  'Greek',
  'Arabic',
  'Hebrew',
  'Armenian',
  'Georgian',
  'Devanagari',
  'Gujarati',
  'Thai',
  'Hangul',
  'Han',
  'Hiragana}\\p{scx=Katakana}\\p{scx=Han',
].map((name) => new RegExp(`^${WORD_START}?(?:(?=[\\p{L}\\p{M}])[\\p{scx=${name}}])*$`, 'u'));
export const SCRIPT_COUNT = SCRIPTS.length;

/** A subword of this probability counts half as much as a rare one (Arora, Liang and Ma 2017). */
const HALF_WEIGHT_PROBABILITY = 1.5e-5;

/** The subwords, with the teacher's vectors for them. The vectors' mean, `centre`, has been subtracted. */
export function readSubwords(): { subwords: Subword[]; vectors: Matrix; centre: Float32Array } {
  const listed = listTeacherSubwords(TEACHERS.multilingual);
  const teacherVectors = askTeacher(TEACHERS.multilingual, 'subwords', [...listed.keys()]);
  const forms = new Map<string, number[]>();
  for (const [number, [written]] of listed.entries()) {
    const spelling = written.toLowerCase();
    if (SCRIPTS.some((script) => script.test(spelling))) forms.set(spelling, [...(forms.get(spelling) ?? []), number]);
  }
  const vectors = zeros(forms.size, teacherVectors.width);
  const probabilities = [...forms.values()].map((numbers, row) => {
    const shares = numbers.map((number) => Math.exp(listed[number][1]));
    const total = shares.reduce((sum, share) => sum + share);
    for (const [at, number] of numbers.entries())
      addScaled(denseRow(vectors, row), denseRow(teacherVectors, number), shares[at] / total);
    return total;
  });
  const centre = meanRow(vectors);
  // The teacher's vector for a suffix or a function word is close to the mean, so such subwords get less weight.
  const meanDirection = scaleTo(centre.slice());
  const subwords = [...forms.keys()].map((spelling, row) => {
    const meaning = Math.sqrt(Math.max(0, 1 - dot(meanDirection, denseRow(vectors, row))));
    const rarity = HALF_WEIGHT_PROBABILITY / (HALF_WEIGHT_PROBABILITY + probabilities[row]);
    const script = SCRIPTS.findIndex((it) => it.test(spelling));
    return { spelling, script, probability: probabilities[row], weight: rarity * meaning };
  });
  return { subwords, vectors: subtractFromRows(vectors, centre), centre };
}

/** For each subword, its length times the mean log-probability of a character in its script. */
export function usualLogProbabilities(subwords: readonly Subword[]): Float32Array {
  const [logs, characters] = [1, 2].map(() => new Float64Array(SCRIPT_COUNT));
  for (const { spelling, script, probability } of subwords) {
    logs[script] += probability * Math.log(probability);
    characters[script] += probability * spelling.length;
  }
  return Float32Array.from(subwords, ({ spelling, script }) => (spelling.length * logs[script]) / characters[script]);
}

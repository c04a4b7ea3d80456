// Generates synthetic papers for the languages in which we have no real ones. Each word of an English paper is replaced
// by a subword of the target script that is close to it by the teacher. The text is then padded with random subwords.
import {
  createMultiplier,
  denseRow,
  eachRow,
  type Matrix,
  multiply,
  scaleTo,
  selectRows,
  subtractFromRows,
  transpose,
} from '#src/core/features/matrix.js';
import { createWordReader } from '#src/core/features/ngrams.js';
import { NONE } from '#src/core/features/term-table.js';
import { createWordLookup } from '#src/core/features/vectorizer.js';
import { keepTerms, type Vocabulary } from '#src/core/features/vocabulary.js';
import { type Random, seededRandom, seededSample } from '#src/core/metrics/random.js';
import type { Paper } from '#src/core/paper/paper.js';
import { TERM_FEATURES } from '#src/core/vectors/word-vectors.js';
import { SCRIPT_COUNT, type Subword } from './subword-list.js';
import { askTeacher, TEACHERS } from './teachers.js';
import { principalAxes, speltOut } from './terms.js';

const ENGLISH_WORDS = 12_000;
/** Each subword can translate its `count` nearest English words, weighted by a softmax of `sharpness` × cosine. */
const MEANINGS = { count: 8, sharpness: 25 };
/** Similarity is measured in this many of the teacher's principal dimensions, for batches of this many subwords. */
const SEARCH = { dimensions: 256, subwords: 2000 };
/** How many random subwords are added to each text. */
const PADDING = 40;

/** Draws items at random, in proportion to their weights. */
class WeightedSampler {
  readonly #items: number[] = [];
  readonly #totals: number[] = [];

  add(item: number, weight: number): void {
    this.#items.push(item);
    this.#totals.push((this.#totals.at(-1) ?? 0) + weight);
  }

  draw(random: Random): number {
    const mark = random() * this.#totals[this.#totals.length - 1];
    let [low, high] = [0, this.#totals.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#totals[middle] < mark) low = middle + 1;
      else high = middle;
    }
    return this.#items[low];
  }
}

/** The `MEANINGS.count` words with the highest cosines, nearest first. */
function findNearestWords(cosines: Float32Array): { word: number; cosine: number }[] {
  let nearest: { word: number; cosine: number }[] = [];
  for (let word = 0, least = -1; word < cosines.length; word++) {
    if (cosines[word] <= least) continue;
    nearest = [...nearest, { word, cosine: cosines[word] }]
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, MEANINGS.count);
    least = nearest[MEANINGS.count - 1]?.cosine ?? -1;
  }
  return nearest;
}

/** For each script, a map from an English word to the subwords that can translate it. */
function findTranslations(
  subwords: readonly Subword[],
  subwordVectors: Matrix,
  wordVectors: Matrix,
): Map<number, WeightedSampler>[] {
  const sample = seededSample([...subwords.keys()], 30_000);
  const axes = principalAxes(selectRows(subwordVectors, sample), SEARCH.dimensions);
  const [from, to] = [subwordVectors, wordVectors].map((vectors) =>
    eachRow(multiply(vectors, axes), (vector) => scaleTo(vector)),
  );
  const translations = Array.from({ length: SCRIPT_COUNT }, () => new Map<number, WeightedSampler>());
  const compare = createMultiplier(to, SEARCH.subwords);
  for (let start = 0; start < subwords.length; start += SEARCH.subwords) {
    const numbers = Array.from({ length: SEARCH.subwords }, (_, at) => start + at);
    const cosines = transpose(compare(transpose(selectRows(from, numbers))));
    for (const subword of numbers.filter((number) => number < subwords.length)) {
      const nearest = findNearestWords(denseRow(cosines, subword - start));
      const odds = nearest.map(({ cosine }) => Math.exp(MEANINGS.sharpness * cosine));
      const { script, probability } = subwords[subword];
      // A common subword with a close match is the likelier translation.
      const weight = (nearest[0].cosine ** 2 * probability ** 0.25) / odds.reduce((sum, it) => sum + it);
      for (const [at, { word }] of nearest.entries()) {
        const sampler = translations[script].get(word) ?? new WeightedSampler();
        translations[script].set(word, sampler);
        sampler.add(subword, weight * odds[at]);
      }
    }
  }
  return translations;
}

export interface TextMaker {
  /** Translates a paper's words into subwords of a script, and adds padding. */
  translate(paper: Paper, script: number): Int32Array;
  /** Draws random subwords of a script, by their probabilities. */
  babble(length: number, script: number): Int32Array;
}

/**
 * `centre` has already been subtracted from `vectors`. `texts` are used to find a spelling for each stem in `terms`.
 */
export function createTextMaker(
  { subwords, vectors, centre }: { subwords: readonly Subword[]; vectors: Matrix; centre: Float32Array },
  terms: Vocabulary,
  texts: readonly string[],
): TextMaker {
  const unigrams = Int32Array.from(terms.first.keys()).filter((term) => terms.second[term] === NONE);
  const english = keepTerms(terms, unigrams.slice(0, ENGLISH_WORDS));
  const wordVectors = subtractFromRows(askTeacher(TEACHERS.multilingual, 'words', speltOut(english, texts)), centre);
  const translations = findTranslations(subwords, vectors, wordVectors);
  const byScript = translations.map(() => new WeightedSampler());
  for (const [number, { script, probability }] of subwords.entries()) byScript[script].add(number, probability);
  const [read, random] = [
    createWordReader({ ...TERM_FEATURES, titleRepeats: 0 }, createWordLookup(english)),
    seededRandom(1),
  ];
  const babble = (length: number, script: number): Int32Array =>
    Int32Array.from({ length }, () => byScript[script].draw(random));
  return {
    babble,
    translate(paper, script) {
      const words = [...new Set(read(paper))].flatMap((word) => translations[script].get(word)?.draw(random) ?? []);
      return Int32Array.of(...words, ...babble(PADDING, script));
    },
  };
}

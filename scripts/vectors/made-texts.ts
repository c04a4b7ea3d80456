// Stand-ins for papers in the languages that we have none of. An English paper is put into a script word by word, by the
// subwords that the teacher finds nearest to each word, and is padded with subwords that are drawn at random.
import {
  createMultiplier,
  denseRow,
  eachRow,
  lessRow,
  type Matrix,
  multiply,
  scaleTo,
  selectRows,
  transpose,
} from '#src/core/features/matrix.js';
import { createWordReader } from '#src/core/features/ngrams.js';
import { NONE } from '#src/core/features/term-table.js';
import { wordNumbers } from '#src/core/features/vectorizer.js';
import { keepTerms, type Vocabulary } from '#src/core/features/vocabulary.js';
import { type Random, sampleOf, seededRandom } from '#src/core/metrics/random.js';
import type { Paper } from '#src/core/paper/paper.js';
import { TERM_FEATURES } from '#src/core/vectors/word-vectors.js';
import { SCRIPT_COUNT, type Subword } from './subword-list.js';
import { askTeacher, TEACHERS } from './teachers.js';
import { principalAxes, speltOut } from './terms.js';

const ENGLISH_WORDS = 12_000;
/** Each subword stands for so many of the English words, the nearer ones far more often. */
const MEANINGS = { count: 8, sharpness: 25 };
/** Likeness is measured in this many of the teacher's dimensions, for so many subwords at once. */
const SEARCH = { dimensions: 256, subwords: 2000 };
const PADDING = 40;

/** Things with weights, to draw from. */
class Urn {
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

/** The nearest comes first. */
function nearestOf(cosines: Float32Array): { word: number; cosine: number }[] {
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

/** For each script, and each English word that it can say, the subwords that say it. */
function translationsOf(subwords: readonly Subword[], ofSubwords: Matrix, ofWords: Matrix): Map<number, Urn>[] {
  const sample = sampleOf([...subwords.keys()], 30_000);
  const axes = principalAxes(selectRows(ofSubwords, sample), SEARCH.dimensions);
  const [from, to] = [ofSubwords, ofWords].map((vectors) =>
    eachRow(multiply(vectors, axes), (vector) => scaleTo(vector)),
  );
  const translations = Array.from({ length: SCRIPT_COUNT }, () => new Map<number, Urn>());
  const compare = createMultiplier(to, SEARCH.subwords);
  for (let start = 0; start < subwords.length; start += SEARCH.subwords) {
    const numbers = Array.from({ length: SEARCH.subwords }, (_, at) => start + at);
    const cosines = transpose(compare(transpose(selectRows(from, numbers))));
    for (const subword of numbers.filter((number) => number < subwords.length)) {
      const nearest = nearestOf(denseRow(cosines, subword - start));
      const odds = nearest.map(({ cosine }) => Math.exp(MEANINGS.sharpness * cosine));
      const { script, probability } = subwords[subword];
      // A common subword with a close match is the likelier translation.
      const worth = (nearest[0].cosine ** 2 * probability ** 0.25) / odds.reduce((sum, it) => sum + it);
      for (const [at, { word }] of nearest.entries()) {
        const urn = translations[script].get(word) ?? new Urn();
        translations[script].set(word, urn);
        urn.add(subword, worth * odds[at]);
      }
    }
  }
  return translations;
}

export interface TextMaker {
  /** A paper's words in a script, with padding. */
  translate(paper: Paper, script: number): Int32Array;
  /** A script's subwords, drawn by their probabilities. */
  babble(length: number, script: number): Int32Array;
}

/** `centre` has been taken off the subwords' `vectors`. `texts` show how the stems of `terms` are spelt. */
export function createTextMaker(
  { subwords, vectors, centre }: { subwords: readonly Subword[]; vectors: Matrix; centre: Float32Array },
  terms: Vocabulary,
  texts: readonly string[],
): TextMaker {
  const unigrams = Int32Array.from(terms.first.keys()).filter((term) => terms.second[term] === NONE);
  const english = keepTerms(terms, unigrams.slice(0, ENGLISH_WORDS));
  const ofWords = lessRow(askTeacher(TEACHERS.multilingual, 'words', speltOut(english, texts)), centre);
  const translations = translationsOf(subwords, vectors, ofWords);
  const byScript = translations.map(() => new Urn());
  for (const [number, { script, probability }] of subwords.entries()) byScript[script].add(number, probability);
  const [read, random] = [
    createWordReader({ ...TERM_FEATURES, titleRepeats: 0 }, wordNumbers(english)),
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

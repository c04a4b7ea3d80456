// Made-up papers.
import { seededRandom } from '../../src/core/metrics/random.js';
import { emptyPaper } from '../../src/core/paper/paper.js';

export const PARSING = {
  title: 'Neural Dependency Parsing for Low-Resource Languages',
  abstract:
    'We present a neural dependency parser that transfers syntactic knowledge from large treebanks to languages with little annotated text. The parser shares word embeddings across languages and learns a separate attention layer for each treebank. Experiments on twelve treebanks show that dependency parsing accuracy improves over strong baselines.',
};

export const GALAXIES = {
  title: 'Star formation in dwarf galaxies at high redshift',
  abstract:
    'We measure the stellar masses and star formation rates of dwarf galaxies observed with a space telescope. The galaxies have lower metallicity than local dwarfs, and their dark matter halos retain little cold gas.',
};

export const CANCER = {
  title: 'Adjuvant chemotherapy after surgery for colon cancer in older patients',
  abstract:
    'We followed 640 patients aged over seventy after resection of stage III colon cancer. Those who received adjuvant chemotherapy had longer disease-free survival, but were admitted to hospital more often with neutropenia and diarrhoea.',
};

export const INVOICE = {
  abstract:
    'Invoice 2041. Example Supplies Ltd. Two boxes of printer paper and one office chair. Subtotal 180.00, VAT 36.00, total 216.00. Payment is due within thirty days by bank transfer.',
};

export const GERMAN = {
  title: 'Über die Verarbeitung natürlicher Sprache',
  abstract:
    'Wir untersuchen in dieser Arbeit, wie sich Sätze mit einfachen Regeln zerlegen lassen, und vergleichen die Ergebnisse mit denen früherer Verfahren.',
};

export const INTRODUCTION =
  'Dependency parsing finds the grammatical relations between the words of a sentence. Most languages have no treebank that is large enough to train a parser, and building one takes years of work by trained linguists. We ask how much a parser can borrow from other languages.';
export const METHOD =
  'The parser reads each sentence with a shared encoder and scores every pair of words. A spanning tree algorithm then picks the best tree, and a small classifier names the relation of each edge in that tree.';
export const CONCLUSION =
  'Shared word embeddings let a dependency parser learn from related languages. We plan to study which languages help each other most, and how little annotation is enough.';
export const REFERENCES = [
  'A. Author and B. Writer. A first made-up paper on parsing, with a title long enough to wrap around. Journal of Examples, 2001.',
  'C. Person. A second made-up paper. In Proceedings of Examples, 2005.',
  'D. Someone. A third made-up paper on trees. Example Press, 2010.',
];

export const FULL_TEXT = `${PARSING.title}

Jane Doe and John Roe
Example University

Abstract
${PARSING.abstract}

1 Introduction
${INTRODUCTION}

2 Method
${METHOD}

3 Conclusion
${CONCLUSION}

References
${REFERENCES.map((entry, i) => `[${i + 1}] ${entry}`).join('\n')}
`;

export const makePaper = (fields) => ({ ...emptyPaper(), ...fields });

const TOPICS = {
  birds: 'sparrow finch feather nest beak migration song wing egg flock plumage perch'.split(' '),
  rocks: 'granite basalt quartz magma sediment fault mineral crystal erosion strata lava fossil'.split(' '),
  ships: 'hull keel sail anchor harbour rudder mast cargo deck voyage tide crew'.split(' '),
};

/** Papers whose words give their label away. The labels may be `birds`, `rocks` and `ships`. */
export function topicCorpus(labels, perLabel, firstId = 0) {
  return labels.flatMap((label) =>
    Array.from({ length: perLabel }, (_, i) => {
      const word = (step) => TOPICS[label][(firstId + i + step * (1 + (i % 5))) % 12];
      return {
        id: `${label}-${firstId + i}`,
        title: `The ${word(0)} and the ${word(1)}`,
        abstract: `We study the ${word(2)} with the ${word(3)}, and report that the ${word(4)} follows from the ${word(5)}.`,
        labels: [label],
      };
    }),
  );
}

/** Papers on topics that overlap, so that a model gets about one in eight wrong. The labels are `t0`, `t1` and so on. */
export function fuzzyCorpus(counts, seed) {
  const random = seededRandom(seed);
  const below = (bound) => Math.floor(random() * bound);
  const spell = (number) => `${[...`${number}`].map((digit) => 'bcdfgklmnp'[digit]).join('a')}or`;
  return counts.flatMap((count, topic) =>
    Array.from({ length: count }, (_, i) => {
      const word = () => spell(random() < 0.16 ? 1000 + 30 * topic + below(30) : 1000 + below(600));
      const words = (length) => Array.from({ length }, word).join(' ');
      return {
        id: `${seed}-t${topic}-${i}`,
        title: `The ${words(4)}`,
        abstract: `This is the ${words(12)} and the ${words(14)}.`,
        labels: [`t${topic}`],
      };
    }),
  );
}

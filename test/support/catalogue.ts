// A made-up library catalogue: a vocabulary of 600 subjects, and records that are labelled with 60 of them.
import { seededRandom } from '../../src/core/metrics/random.js';

export const uri = (name) => `http://example.org/subjects/${name}`;

/** Spells a different nonsense word for each number. */
const madeUp = (number) =>
  `${[...`${number + 1000}`].map((digit) => ['ba', 'de', 'fi', 'go', 'ku', 'la', 'mi', 'no', 'pu', 'ro'][digit]).join('')}k`;

/** Subjects with real names, which no record has: URI ending, English name, German name and synonym. */
const REAL = [
  ['bees', 'Beekeeping', 'Imkerei', 'Apiculture'],
  ['volcanoes', 'Volcanoes', 'Vulkan', 'Fire mountains'],
  ['bridges', 'Bridges', 'Brücke', 'Viaducts'],
];
const MADE_UP = 597;
/** How many of the made-up subjects have records. */
export const USED = 60;
export const subjectName = (subject) => madeUp(subject);

export function turtle(more = '') {
  const concept = (name, english, german, rest) =>
    `<${uri(name)}> a skos:Concept ; skos:prefLabel "${english}"@en, "${german}"@de ; ${rest} .`;
  return [
    '@prefix skos: <http://www.w3.org/2004/02/skos/core#> .',
    '@prefix owl: <http://www.w3.org/2002/07/owl#> .',
    '@prefix dct: <http://purl.org/dc/terms/> .',
    ...REAL.map(([name, english, german, synonym]) => concept(name, english, german, `skos:altLabel "${synonym}"@en`)),
    ...Array.from({ length: MADE_UP }, (_, n) =>
      concept(n, subjectName(n), `${subjectName(n)}ung`, `skos:notation "N${n}"`),
    ),
    more,
  ].join('\n');
}

/**
 * Each record uses words that go with its two subjects, but never the subjects' names. A model can therefore find its
 * subjects only by learning from other records.
 */
export function catalogueRecords(count, seed = 1) {
  const random = seededRandom(seed);
  const below = (bound) => Math.floor(random() * bound);
  const drawWord = (subject) => madeUp(1000 + 8 * subject + below(8));
  return Array.from({ length: count }, (_, number) => {
    const subjects = [number % USED, (number + 1 + below(USED - 1)) % USED];
    const [first, second] = subjects;
    const sentence = () =>
      `The ${drawWord(first)} and the ${drawWord(second)} are from ${drawWord(first)} with ${drawWord(second)} ${madeUp(3000 + below(300))}.`;
    return {
      id: `record-${seed}-${number}`,
      title: `On ${drawWord(first)} and ${drawWord(second)} ${madeUp(4000 + number)}`,
      abstract: [sentence(), sentence(), sentence()].join(' '),
      labels: subjects.map(uri).sort(),
    };
  });
}

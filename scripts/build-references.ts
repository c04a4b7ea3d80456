// Makes the reference parser, or with a SOURCE leaves that collection out and writes its score:
//   npm run references -- DATA_FOLDER [SOURCE]

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CrfExample, fitCrf, labelByCrf } from '#src/core/learn/learners/crf.js';
import { mean } from '#src/core/metrics/figures.js';
import { seededRandom } from '#src/core/metrics/random.js';
import { FIELDS, type Field, LABEL_COUNT } from '#src/core/segment/references/parse.js';
import { FEATURE_BITS, featuresOf, tokensOf } from '#src/core/segment/references/tokens.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import { encodeLearned } from '#src/runtime/store/model-file.js';
import { type Marked, restyled } from './references/styles.js';
import { readRecords } from './sources.js';

const RESTYLED = 7000;
/** Sentences of abstracts, marked as one long note, teach what is no reference. */
const SENTENCES = 900;
const PASSES = 9;

const [folder, leftOut] = process.argv.slice(2);
if (!folder) {
  console.error('usage: npm run references -- DATA_FOLDER [SOURCE]');
  process.exit(2);
}

function exampleOf({ text, spans }: Marked): CrfExample {
  const tokens = tokensOf(text);
  let between = LABEL_COUNT - 1;
  const labels = Uint8Array.from(tokens, (token) => {
    const field = spans.find(([start, end]) => token.start < end && token.end > start)?.[2];
    if (!field) return between;
    between = 2 * FIELDS.indexOf(field === 'doi' || field === 'url' ? 'address' : (field as Field)) + 1;
    return between - 1;
  });
  return { ...featuresOf(tokens, LEARNED_PARTS.isWord), labels };
}

// A reference in which some field is not marked would teach that the field is not there.
const marked = (readRecords(join(folder, 'references/train.jsonl.gz')) as unknown as Marked[]).filter(
  ({ unscored }) => !unscored,
);
const training = marked.filter(({ source }) => source !== leftOut);
const sentences = readRecords(join(folder, 'fields/train.jsonl.gz'))
  .flatMap(({ abstract }) => (abstract as string).split(/(?<=[a-z]{3}\.) (?=[A-Z][a-z])/).slice(1, 2))
  .filter((text, i) => text.length < 250 && (i % 40 === 0 || /\b(?:19|20)\d\d\b/.test(text)))
  .slice(0, SENTENCES)
  .map((text): Marked => ({ text, spans: [[0, text.length, 'note']], source: 'sentences' }));
const examples = [...training, ...restyled(training, RESTYLED, seededRandom(1)), ...sentences].map(exampleOf);
const parser = fitCrf(examples, { features: 2 ** FEATURE_BITS, labels: LABEL_COUNT, passes: PASSES });
if (leftOut) {
  const heldOut = marked.filter(({ source }) => source === leftOut).map(exampleOf);
  const whollyRight = mean(heldOut, (example) => Number(labelByCrf(parser, example).join() === example.labels.join()));
  console.log(JSON.stringify({ references: heldOut.length, whollyRight }));
} else {
  const { digest, bytes } = encodeLearned(parser);
  writeFileSync(packagePath('models/parts/references.sqlite'), bytes);
  console.log(JSON.stringify({ digest, bytes: bytes.length }));
}

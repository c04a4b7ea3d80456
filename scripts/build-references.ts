// Trains the reference parser. Given a SOURCE, it instead holds out that collection or publisher and prints the score
// on it:
//   npm run references -- DATA_FOLDER ARTICLES_FOLDER [SOURCE]

import { writeFileSync } from 'node:fs';
import { labelByCrf } from '#src/core/learn/learners/crf.js';
import { mean } from '#src/core/metrics/figures.js';
import { packagePath } from '#src/runtime/package-files.js';
import { encodeLearned } from '#src/runtime/store/model-file.js';
import { collectedReferences, fitReferenceParser, toCrfExample } from './references/fit.js';
import { printedReferences } from './references/printed.js';

const [dataFolder, articlesFolder, leftOut] = process.argv.slice(2);
if (!articlesFolder) {
  console.error('usage: npm run references -- DATA_FOLDER ARTICLES_FOLDER [SOURCE]');
  process.exit(2);
}

const printed = await printedReferences(articlesFolder);
const parser = fitReferenceParser(dataFolder, printed, leftOut);
if (leftOut) {
  const heldOut = [...collectedReferences(dataFolder), ...printed]
    .filter(({ source }) => source === leftOut)
    .map(toCrfExample);
  const whollyRight = mean(heldOut, (example) => Number(labelByCrf(parser, example).join() === example.labels.join()));
  console.log(JSON.stringify({ references: heldOut.length, whollyRight }));
} else {
  const { digest, bytes } = encodeLearned(parser);
  writeFileSync(packagePath('models/parts/references.sqlite'), bytes);
  console.log(JSON.stringify({ digest, bytes: bytes.length }));
}

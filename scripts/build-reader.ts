// Makes the line labeller and the word list, or with --folds measures the labeller on publishers that it has not seen:
//   npm run reader -- DATA_FOLDER [--folds]
// The papers that pdfLaTeX has set are kept in build/reader.

import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { table } from '#src/cli/terminal.js';
import type { LearnedParts } from '#src/core/segment/parts.js';
import { hasWord, wordListOf } from '#src/core/text/word-list.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS, type ReaderPart } from '#src/runtime/readers/learned-parts.js';
import { encodeLearned } from '#src/runtime/store/model-file.js';
import { realDocuments, typesetDocuments } from './reader/documents.js';
import { fitLabellers, sequencesOf } from './reader/fit.js';
import { foldFigures } from './reader/folds.js';
import { wholeWords } from './reader/words.js';

const [given, flag] = process.argv.slice(2);
if (!given || (flag && flag !== '--folds')) {
  console.error('usage: npm run reader -- DATA_FOLDER [--folds]');
  process.exit(2);
}
const folder = resolve(given);
const words = wordListOf(wholeWords(folder));
const parts: LearnedParts = {
  titleScorer: LEARNED_PARTS.titleScorer,
  isWord: (word) => hasWord(words, word),
  referenceParser: LEARNED_PARTS.referenceParser,
  labellers: null,
};
const [real, typeset] = [await realDocuments(folder), await typesetDocuments(folder, packagePath('build/reader'))];
const taught = [...real, ...typeset].flatMap((document) => sequencesOf(document, parts) ?? []);
if (flag) console.log(table(foldFigures(real, taught, parts)));
else {
  const { digest, bytes } = encodeLearned({ ...fitLabellers(taught), words } satisfies ReaderPart);
  writeFileSync(packagePath('models/parts/reader.sqlite'), bytes);
  console.log(JSON.stringify({ documents: taught.length, digest, bytes: bytes.length }));
}

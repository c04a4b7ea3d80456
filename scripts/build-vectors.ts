// Distils the table of word vectors from two pretrained sentence encoders, the teachers:
//   npm run vectors -- DATA_FOLDER SUBJECTS_FOLDER
// Set PYTHON to a Python that has torch and transformers. A half of the table that is already in models/parts is not
// rebuilt, and the teachers' vectors are cached in build/vectors, so a stopped run can resume.

import { existsSync, writeFileSync } from 'node:fs';
import { TABLE_VERSION } from '#src/core/vectors/word-vectors.js';
import { packagePath } from '#src/runtime/package-files.js';
import { WORD_VECTORS } from '#src/runtime/readers/learned-parts.js';
import { encodeLearned } from '#src/runtime/store/model-file.js';
import { readTablePapers } from './vectors/papers.js';
import { fitSubwordVectors } from './vectors/subwords.js';
import { TEACHERS } from './vectors/teachers.js';
import { fitTermVectors } from './vectors/terms.js';

const CREDIT = `Distilled from ${TEACHERS.english} and ${TEACHERS.multilingual} (Reimers and Gurevych 2019 and 2020, Apache 2.0), whose subwords are those of XLM-RoBERTa (Conneau and others 2020, MIT). It was fitted on the papers that is-cs credits, on Inspec's training abstracts and keyphrases (Hulth 2003), and on the training records of TIB-SID (CC BY-SA 4.0), with the subjects that TIB's librarians gave them.`;

function make(half: string, fit: () => object): void {
  const path = packagePath(`models/parts/vectors-${TABLE_VERSION}-${half}.sqlite`);
  if (existsSync(path)) return;
  const { digest, bytes } = encodeLearned({ ...fit(), credit: CREDIT });
  writeFileSync(path, bytes);
  console.log(JSON.stringify({ half, digest, bytes: bytes.length }));
}

const [dataFolder, subjectsFolder] = process.argv.slice(2);
if (!subjectsFolder) {
  console.error('usage: npm run vectors -- DATA_FOLDER SUBJECTS_FOLDER');
  process.exit(2);
}
const papers = readTablePapers(dataFolder, subjectsFolder);
make('terms', () => fitTermVectors(papers.english));
make('subwords', () => fitSubwordVectors(papers, WORD_VECTORS));

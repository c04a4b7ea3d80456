// Makes the ranker of the `auto` keyphrase method: npm run keyphrases -- DATA_FOLDER

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { paperFromFields } from '#src/core/input/fields.js';
import { readDocument, type Sentence } from '#src/core/keyphrases/document.js';
import { type KeyedPaper, trainRanker } from '#src/core/keyphrases/ranker.js';
import { countUsage } from '#src/core/keyphrases/usage.js';
import { emptyPaper } from '#src/core/paper/paper.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import { encodeLearned } from '#src/runtime/store/model-file.js';
import { readRecords } from './sources.js';

const COLLECTION = [
  'arxiv/train-1',
  'arxiv/train-2',
  'arxiv/train-3',
  'arxiv/train-4',
  'other-fields/train',
  'fields/train',
  'nlp/train',
];
/**
 * Inspec's indexers choose long phrases, and authors choose short ones. Each SemEval paper is also used with only its
 * abstract, or the ranker would learn Inspec's style for all abstracts.
 */
const WEIGHTS = { inspec: 1, semeval: 1, semevalAbstract: 10 };

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('usage: npm run keyphrases -- DATA_FOLDER');
  process.exit(2);
}

function* read(name: string, weight = 1): Generator<KeyedPaper> {
  for (const record of readRecords(join(folder, `${name}.jsonl.gz`))) {
    yield { paper: paperFromFields(record, 'whole', LEARNED_PARTS), keyphrases: record.keyphrases as string[], weight };
  }
}

function* collection(): Generator<Sentence[]> {
  for (const name of COLLECTION) for (const { paper } of read(name)) yield readDocument(paper);
}

function* keyedPapers(): Generator<KeyedPaper> {
  yield* read('keyphrases/inspec-train', WEIGHTS.inspec);
  for (const whole of read('keyphrases/semeval-train', WEIGHTS.semeval)) {
    const { title, abstract } = whole.paper;
    yield whole;
    yield { ...whole, paper: { ...emptyPaper(), title, abstract }, weight: WEIGHTS.semevalAbstract };
  }
}

const { digest, bytes } = encodeLearned(trainRanker(keyedPapers(), countUsage(collection())));
writeFileSync(packagePath('models/parts/keyphrases.sqlite'), bytes);
console.log(JSON.stringify({ digest, bytes: bytes.length }));

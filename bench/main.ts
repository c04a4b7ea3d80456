// Compares papersift with other tools: npm run bench -- DATA_FOLDER [PART...]. It needs pdftotext, fasttext,
// @llamaindex/liteparse under NODE_PATH, and a python that has scikit-learn, python-crfsuite and annif[omikuji].

import { cpus } from 'node:os';
import { scratchFolder } from '../scripts/command.js';
import { archives } from './archives.js';
import { corpus } from './corpus.js';
import { keyphrases, limits, load, soak } from './load.js';
import type { Bench } from './measure.js';
import { markdown, pdfs } from './pdfs.js';
import { references } from './references.js';
import { review } from './review.js';
import { memory, start } from './start.js';
import { subjectGrowth, subjects } from './subjects.js';
import { auto, fromNames, growth, training } from './training.js';
import { calls, languages, verdicts } from './verdicts.js';

const PARTS: Record<string, (bench: Bench) => Promise<void>> = {
  verdicts,
  calls,
  languages,
  pdfs,
  markdown,
  references,
  keyphrases,
  start,
  memory,
  load,
  limits,
  soak,
  training,
  names: fromNames,
  growth,
  corpus,
  archives,
  review,
  auto,
  subjects,
  'subject-growth': subjectGrowth,
};

const [data, ...names] = process.argv.slice(2);
if (!data || names.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(`usage: npm run bench -- DATA_FOLDER [${Object.keys(PARTS).join('] [')}]`);
  process.exit(2);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
const bench = { data, scratch: scratchFolder() };
for (const name of names.length > 0 ? names : Object.keys(PARTS)) await PARTS[name](bench);

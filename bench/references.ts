// Parsing references, beside a plain CRF in python-crfsuite.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseReferences } from '#src/core/segment/references/parse.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import { readRecords } from '../scripts/sources.js';
import type { Bench } from './measure.js';

const ROUNDS = 3;

/** Each side is timed from strings to labels on one core, with its model loaded. Ours also splits the names. */
export async function references({ data, scratch }: Bench): Promise<void> {
  const [train, test] = ['train', 'test'].map((name) => join(data, `references/${name}.jsonl.gz`));
  const texts = readRecords(test).map(({ text }) => text as string);
  const seconds = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    parseReferences(texts, LEARNED_PARTS);
    return (performance.now() - start) / 1000;
  });
  const peer = Number(
    execFileSync('python', [packagePath('bench/peers.py'), 'crf', train, test, join(scratch, 'references.crf')]),
  );
  const [ours, theirs] = [Math.min(...seconds), peer].map((time) => texts.length / time);
  console.log(
    `references a second: ${ours.toFixed()}, python-crfsuite ${theirs.toFixed()}, ratio ${(ours / theirs).toFixed(1)}`,
  );
}

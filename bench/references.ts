// Times parsing references, compared with a plain CRF in python-crfsuite.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseReferences } from '#src/core/segment/references/parse.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import { readRecords } from '../scripts/sources.js';
import { type Bench, timed } from './measure.js';

/**
 * Each side is timed from strings to labels on one core, with its model loaded. Our parser also splits the names. It
 * caches tokens, so it is warmed up on other strings and sees the test strings only once.
 */
export async function references({ data, scratch }: Bench): Promise<void> {
  const [train, test] = ['train', 'test'].map((name) => join(data, `references/${name}.jsonl.gz`));
  const [others, texts] = [train, test].map((file) => readRecords(file).map(({ text }) => text as string));
  parseReferences(others, LEARNED_PARTS);
  const seconds = await timed(async () => parseReferences(texts, LEARNED_PARTS));
  const peer = Number(
    execFileSync('python', [packagePath('bench/peers.py'), 'crf', train, test, join(scratch, 'references.crf')]),
  );
  const [ours, theirs] = [seconds, peer].map((time) => texts.length / time);
  console.log(
    `references a second: ${ours.toFixed()}, python-crfsuite ${theirs.toFixed()}, ratio ${(ours / theirs).toFixed(1)}`,
  );
}

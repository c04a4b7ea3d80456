import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { detectFormat } from '../../../../src/runtime/corpora/formats/detect.js';
import {
  EXPORTERS,
  packTar,
  packWarc,
  packZip,
  writeExport,
  writeJats,
  writeLandingPage,
  writeXlsx,
} from '../../../support/exports.js';
import { startImporting } from '../../../support/importing.js';

const { load } = await startImporting();

const WORDS = [
  'lawn',
  'Schrödinger',
  'café',
  'α-helix',
  '20%',
  '"green"',
  'R&D',
  'a,b',
  'rain,',
  'i<n',
  '$5',
  '{set}',
  'x@y',
  'title,',
  '#1',
  "it's",
  '12"',
  'a=b',
  '東京',
];
const phrase = (minLength) =>
  fc.array(fc.constantFrom(...WORDS), { minLength, maxLength: 14 }).map((words) => words.join(' '));
const papers = (minLength) =>
  fc
    .array(
      fc.record({
        title: phrase(2),
        abstract: phrase(6),
        authors: fc.subarray(['Doe, Jane', 'Röe, John', 'Major, Mary'], { minLength: 1 }),
        labels: fc.subarray(['Wear, Abrasive', 'gardens', 'water saving'], { minLength: 2 }),
      }),
      { minLength, maxLength: 6 },
    )
    .map((all) =>
      all.map((p, i) => ({
        ...p,
        title: `Part ${i} on ${p.title}`,
        abstract: `Study ${i} of ${p.abstract} in plot ${i}.`,
      })),
    );
const byTitle = (records) => records.toSorted((a, b) => (a.title < b.title ? -1 : 1));
const RUNS = { numRuns: 12 };

it.each([...Object.keys(EXPORTERS), 'XLSX'])('reads back any papers from %s', (name) =>
  fc.assert(
    fc.asyncProperty(papers(1), async (given) => {
      const file = name === 'XLSX' ? await writeXlsx(given) : writeExport(name, given);
      const { body, records } = await load(file);
      expect(body).toMatchObject({ added: given.length, skipped: 0 });
      expect(byTitle(records)).toMatchObject(given);
      if (name !== 'XLSX')
        expect(detectFormat(file.replace('\ufeff', '').replaceAll('\r', ''), true, {})).toBeDefined();
    }),
    RUNS,
  ),
);

const ARCHIVES = {
  zip: packZip,
  tar: packTar,
  'tar.gz': async (files) => gzipSync(await packTar(files)),
  'warc.gz': packWarc,
};
const writeFiles = (given) =>
  Object.fromEntries(
    given.map((p, i) => (i % 2 ? [`a/${i}.nxml`, writeJats(p)] : [`a/${i}.html`, writeLandingPage(p)])),
  );

it.each(Object.keys(ARCHIVES))('reads back any JATS files and landing pages from a %s', (name) =>
  fc.assert(
    fc.asyncProperty(papers(2), async (given) => {
      const { records } = await load(await ARCHIVES[name](writeFiles(given)), 'label=a');
      expect(byTitle(records)).toMatchObject(given.map(({ title, abstract }) => ({ title, abstract })));
    }),
    RUNS,
  ),
);

const damage = fc.record({
  at: fc.nat(),
  cut: fc.nat(12),
  put: fc.constantFrom('', '"', '{', '}', '\n', '\t', ',', '$', '\\', '\0', '@', '['),
});

it.each(Object.keys(EXPORTERS))('stores or names a damaged record of %s, and keeps the others whole', (name) =>
  fc.assert(
    fc.asyncProperty(papers(4), damage, async (given, { at, cut, put }) => {
      const [head, write] = EXPORTERS[name];
      const written = given.map(write);
      const start = at % (written[1].trimEnd().length - cut);
      written[1] = written[1].slice(0, start) + put + written[1].slice(start + cut);
      const { body, records } = await load(head + written.join(''));
      expect(body.added + body.skipped).toBeGreaterThanOrEqual(given.length);
      for (const paper of given.toSpliced(1, 1)) expect(records).toContainEqual(expect.objectContaining(paper));
    }),
    { numRuns: 40 },
  ),
);

it.each([...Object.keys(ARCHIVES), 'XLSX'])('answers a damaged or cut %s with a report or a cause', (name) =>
  fc.assert(
    fc.asyncProperty(papers(4), fc.nat(), fc.boolean(), async (given, at, isCut) => {
      const whole = await (name === 'XLSX' ? writeXlsx(given) : ARCHIVES[name](writeFiles(given)));
      whole[at % whole.length] ^= 0x55;
      const { status, body } = await load(isCut ? whole.subarray(0, at % whole.length) : whole, 'label=a');
      expect([200, 400, 422]).toContain(status);
      // A cut between two members leaves a whole archive.
      if (status === 200 && !isCut) expect(body.added === given.length || body.skipped > 0).toBe(true);
    }),
    RUNS,
  ),
);

// Training records that do not come from plain corpus files: labelled PDFs, and examples of titles and non-titles.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { paperToRecord } from '#src/core/input/paper-record.js';
import { seededRandom, shuffle } from '#src/core/metrics/random.js';
import { normalisedPartText, type Structure } from '#src/core/paper/paper.js';
import { createFlows, firstPageAfterCovers } from '#src/core/segment/layout/flow.js';
import { comparisonKey, wordCount } from '#src/core/segment/wording.js';
import { loadPdfium } from '#src/runtime/readers/pdfium.js';
import { openDocument } from '#src/runtime/readers/pdfium-document.js';
import type { Service } from '#src/runtime/service.js';

/** A manifest has one line for each PDF, with its `file` and its known properties. */
export interface PdfSource {
  manifests: string[];
  /** A boolean field of the manifest. `labels` gives the label for each of its values. */
  field: string;
  labels: { true: string; false: string };
  /** Each paper also yields up to this many passages of its text, as separate records. */
  passages?: number;
  /** One paper in this many also yields an "essay": a copy with no abstract, keywords, headings or identifier. */
  essayEvery?: number;
}

export interface TitleSource {
  /** The manifest of the PDFs whose first pages supply the negative examples. */
  manifest: string;
  /** Corpus files, which supply the real titles in equal shares. */
  files: string[];
}

export type ShippedCorpusRecord = Record<string, unknown> & { labels: string[] };

/** A passage is about as long as an abstract. */
const PASSAGE_WORDS = 200;
const MOST_TITLE_WORDS = 45;

export function readRecords(path: string): Record<string, unknown>[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

const ESSAYS_LACK =
  'fullFront introduction abstractWords abstractLabel summarised keywords identifier standardHeadings publisherNotes'.split(
    ' ',
  );

/** The data has few letters, essays and chapters, so they are imitated by removing features from other papers. */
function asEssay(structure: Structure): Structure {
  return {
    ...structure,
    ...Object.fromEntries(ESSAYS_LACK.map((fact) => [fact, 0])),
    frontParts: Math.min(4, structure.frontParts),
  };
}

export async function* pdfRecords(
  { dispatcher }: Service,
  folder: string,
  source: PdfSource,
): AsyncGenerator<ShippedCorpusRecord> {
  // Two manifests may list one file.
  const truths = new Map(
    source.manifests.flatMap((manifest) =>
      readRecords(join(folder, manifest)).map((record) => [
        join(dirname(manifest), record.file as string),
        record[source.field],
      ]),
    ),
  );
  for (const [i, [file, truth]] of [...truths].entries()) {
    if (typeof truth !== 'boolean') continue;
    const labels = [source.labels[`${truth}`]];
    const upload = { kind: 'pdf' as const, bytes: readFileSync(join(folder, file)) };
    const paper = await dispatcher.read(upload);
    yield { ...paperToRecord(paper, upload), id: file, labels };
    if (truth && paper.structure && source.essayEvery && i % source.essayEvery === 0)
      yield {
        ...paperToRecord({ ...paper, structure: asEssay(paper.structure) }, upload),
        id: `${file}#essay`,
        labels,
      };
    const words = normalisedPartText(paper, 'body').split(/\s+/);
    for (let at = 0; at < Math.min(source.passages ?? 0, Math.floor(words.length / PASSAGE_WORDS)); at++) {
      yield {
        id: `${file}#${at}`,
        abstract: words.slice(at * PASSAGE_WORDS, (at + 1) * PASSAGE_WORDS).join(' '),
        labels,
      };
    }
  }
}

/** Real titles, and other text blocks that an extractor might mistake for a title (Zhou 2016, section 4.2.1). */
export async function* titleRecords(folder: string, source: TitleSource): AsyncGenerator<ShippedCorpusRecord> {
  const manifest = join(folder, source.manifest);
  const pdfium = await loadPdfium();
  const wrong = new Set<string>();
  for (const { file, title } of readRecords(manifest)) {
    if (typeof title !== 'string') continue;
    const document = openDocument(pdfium, readFileSync(join(dirname(manifest), file as string)));
    if (typeof document === 'string') continue;
    const flow = createFlows(document, () => false)(firstPageAfterCovers(document));
    for (const { text } of flow.blocks.filter(
      (block) => wordCount(block.text) < MOST_TITLE_WORDS && /\p{L}{4}/u.test(block.text),
    )) {
      if (!comparisonKey(title).includes(comparisonKey(text)) && !comparisonKey(text).includes(comparisonKey(title)))
        wrong.add(text);
    }
    document.close();
  }
  for (const title of wrong) yield { title, labels: ['other'] };
  for (const file of source.files) {
    const sample = shuffle(readRecords(join(folder, file)), seededRandom(1)).slice(
      0,
      Math.ceil(wrong.size / source.files.length),
    );
    for (const { title } of sample) yield { title, labels: ['title'] };
  }
}

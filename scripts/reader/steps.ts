// The steps of training the reader. Each step saves its result in a file, so that a stopped run resumes. Each runs in a
// separate process, so that several steps can use the machine's cores.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Paper } from '#src/core/paper/paper.js';
import type { ReaderModels } from '#src/core/segment/parts.js';
import { withRecord } from '#src/core/segment/record/record.js';
import { draftPaper } from '#src/core/segment/segment.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import { fitReferenceParser } from '../references/fit.js';
import { printedReferences } from '../references/printed.js';
import type { MarkedString } from '../references/styles.js';
import { readRecords } from '../sources.js';
import {
  canonicalPublisher,
  type GoldDocument,
  realDocuments,
  textDocuments,
  typesetDocuments,
  unpackLayout,
} from './documents.js';
import { fitLabellers } from './fit.js';
import { fitChoosers, type MarkedDraft, markedDraft } from './fit-choosers.js';
import { assignFolds, FOLDS } from './folds.js';
import type { Gold } from './gold.js';
import { type Lessons, makeLessons } from './lessons.js';
import { readStock } from './manuscript.js';
import { wordLessons } from './word-lessons.js';

export interface Folders {
  data: string;
  articles: string;
  shelves: string;
}

/** A real paper, as read by a reader that was not trained on the paper's fold. */
export interface CrossValidatedPaper {
  source: string;
  file: string;
  record: Gold;
  paper: Paper;
}

const CACHE = packagePath('build/reader');
const SOURCES = ['articles', 'shelves', 'others', 'typeset'];

function stepPath(step: string): string {
  return join(CACHE, 'steps', step.replaceAll(' ', '-'));
}

export function isDone(step: string): boolean {
  return existsSync(stepPath(step));
}

export function loadResult<Result>(step: string): Result {
  return deserialize(readFileSync(stepPath(step)));
}

function loadDocuments(sources = SOURCES): GoldDocument[] {
  return sources.flatMap((source) => loadResult<GoldDocument[]>(`documents ${source}`));
}

/** The name of the step that reads some folds with labellers that were not trained on them. */
function draftsStep(...folds: number[]): string {
  return `drafts ${folds.toSorted().join(' ')}`;
}

function labellersWithout(leftOut: readonly number[]): Omit<ReaderModels, 'choosers'> {
  const folds = loadResult<Map<string, number>>('folds');
  const lessons = [...SOURCES, 'text', 'words'].flatMap((source) => loadResult<Lessons[]>(`lessons ${source}`));
  return fitLabellers(lessons.filter(({ group }) => !leftOut.includes(folds.get(group) ?? -1)));
}

interface Drafts {
  labellers: Omit<ReaderModels, 'choosers'>;
  drafts: (MarkedDraft & { fold: number })[];
}

function lexicon(): Omit<typeof LEARNED_PARTS, 'reader' | 'ranker'> {
  const { isWord, isCommonWord, isVenue, titleScorer, referenceParser } = LEARNED_PARTS;
  return { isWord, isCommonWord, isVenue, titleScorer, referenceParser };
}

/** A step's name is its kind and then its arguments. */
const STEPS: Record<string, (folders: Folders, ...args: string[]) => unknown> = {
  documents({ data, articles, shelves }, source) {
    if (source === 'typeset') return typesetDocuments(readStock(data), CACHE);
    if (source === 'text') return textDocuments(loadDocuments(), readStock(data));
    if (source === 'articles') return realDocuments({ articles: join(articles, 'articles.jsonl') });
    if (source === 'shelves') return realDocuments({ shelves: join(shelves, 'shelves.jsonl') });
    const [pdfs, journals, wild] = ['pdfs', 'articles', 'wild'].map((name) => join(data, name, 'train.jsonl'));
    return realDocuments({ pdfs, journals, wild });
  },
  folds: () => assignFolds(loadDocuments([...SOURCES, 'text'])),
  lessons({ data }, source) {
    if (source !== 'words')
      return loadDocuments([source]).flatMap((document) => makeLessons(document, lexicon()) ?? []);
    const affiliations = readRecords(join(data, 'references/affiliations.jsonl.gz')) as unknown as MarkedString[];
    return wordLessons(affiliations, readStock(data), lexicon());
  },
  labellers: () => labellersWithout([]),
  drafts(_, ...leftOut): Drafts {
    const labellers = labellersWithout(leftOut.map(Number));
    const [folds, parts] = [
      loadResult<Map<string, number>>('folds'),
      { ...lexicon(), reader: labellers as ReaderModels },
    ];
    const drafts = loadDocuments().flatMap((document) => {
      const fold = folds.get(document.group) as number;
      if (!leftOut.includes(`${fold}`)) return [];
      const layout = unpackLayout(document);
      return {
        fold,
        ...markedDraft(document, [draftPaper(layout, 'opening', parts), draftPaper(layout, 'whole', parts)]),
      };
    });
    return { labellers, drafts };
  },
  reader(): ReaderModels {
    const drafts = FOLDS.flatMap((fold) => loadResult<Drafts>(draftsStep(fold)).drafts);
    return { ...loadResult<Drafts['labellers']>('labellers'), choosers: fitChoosers(drafts) };
  },
  references: ({ articles }) => printedReferences(articles),
  // Nested cross-validation: a fold's choosers are trained on each other fold, as read by labellers trained on neither
  // of the two.
  answers({ data }, name): CrossValidatedPaper[] {
    const [fold, folds] = [Number(name), loadResult<Map<string, number>>('folds')];
    const choosers = fitChoosers(
      FOLDS.flatMap((other) =>
        other === fold
          ? []
          : loadResult<Drafts>(draftsStep(fold, other)).drafts.filter((draft) => draft.fold === other),
      ),
    );
    const printed = loadResult<MarkedString[]>('references').filter(
      ({ source }) => folds.get(canonicalPublisher(source)) !== fold,
    );
    const parts = {
      ...lexicon(),
      referenceParser: fitReferenceParser(data, printed),
      reader: { ...loadResult<Drafts>(draftsStep(fold)).labellers, choosers },
    };
    return loadDocuments().flatMap((document) => {
      const { source, file, group, record } = document;
      if (!record || folds.get(group) !== fold) return [];
      const { paper, candidates } = draftPaper(unpackLayout(document), 'full', parts);
      return { source, file, record, paper: withRecord(paper, candidates, choosers, true) };
    });
  },
};

export async function runStep(step: string, folders: Folders): Promise<void> {
  const [kind, ...args] = step.split(' ');
  const result = await STEPS[kind](folders, ...args);
  mkdirSync(join(CACHE, 'steps'), { recursive: true });
  writeFileSync(`${stepPath(step)}.part`, serialize(result));
  renameSync(`${stepPath(step)}.part`, stepPath(step));
}

/** The steps of a stage depend only on earlier stages, so they can run at the same time. */
export const STAGES_OF_TRAINING: readonly string[][] = [
  SOURCES.map((source) => `documents ${source}`),
  ['documents text', 'lessons words'],
  [...SOURCES, 'text'].map((source) => `lessons ${source}`).concat('folds'),
  ['labellers', ...FOLDS.map((fold) => draftsStep(fold))],
  ['reader'],
];

export const STAGES_OF_VALIDATION: readonly string[][] = [
  ['references', ...FOLDS.flatMap((fold) => FOLDS.slice(fold + 1).map((other) => draftsStep(fold, other)))],
  FOLDS.map((fold) => `answers ${fold}`),
];

// Finds a corpus's copies of a paper that a person has pasted or sent, even if its text is truncated or spelled
// differently.
import { describeAsRead } from '../../core/input/paper-record.js';
import { PaperComparison } from '../../core/match/comparison.js';
import { isCopy } from '../../core/match/same-paper.js';
import { hashShingles } from '../../core/match/shingles.js';
import { describeRecord } from '../../core/records/description.js';
import { type Fields, findReaderStamp } from '../../core/records/fields.js';
import {
  contentHashId,
  deriveRecordId,
  idAlias,
  listRecordAliases,
  textAlias,
  titleAlias,
} from '../../core/records/ids.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusPapers, CorpusRecord } from '../store/papers.js';

const SCANNED_CHARACTERS = 3000;
/** The fewest shingles for a match by text alone. A shorter text may be boilerplate that many papers share. */
const FEWEST_SHINGLES = 15;

type PaperDescription = ReturnType<typeof describeAsRead>;

/**
 * For each text, finds the papers whose opening shares at least half the shingles of the shorter of the two. It scans
 * the whole corpus once for all the texts.
 */
function findSimilarTexts(papers: CorpusPapers, texts: readonly string[]): CorpusRecord[][] {
  const wanted = texts.map((text) => new Set(hashShingles(text)));
  const textsByShingle = new Map<number, number[]>();
  for (const [at, shingles] of wanted.entries())
    for (const shingle of shingles.size < FEWEST_SHINGLES ? [] : shingles)
      textsByShingle.set(shingle, [...(textsByShingle.get(shingle) ?? []), at]);
  const found = texts.map((): CorpusRecord[] => []);
  for (const record of textsByShingle.size > 0 ? papers.records() : []) {
    const { abstract, body } = describeRecord(record.fields);
    const shingles = hashShingles((abstract || body).slice(0, SCANNED_CHARACTERS));
    if (shingles.length < FEWEST_SHINGLES) continue;
    const shared = new Map<number, number>();
    for (const shingle of shingles)
      for (const at of textsByShingle.get(shingle) ?? []) shared.set(at, (shared.get(at) ?? 0) + 1);
    for (const [at, count] of shared)
      if (2 * count >= Math.min(shingles.length, wanted[at].size)) found[at].push(record);
  }
  return found;
}

function copiesAmong(records: readonly CorpusRecord[], paper: PaperDescription): CorpusRecord[] {
  return records.filter((record) => isCopy(new PaperComparison(describeAsRead(record.fields, LEARNED_PARTS), paper)));
}

/** The copies that the corpus's indexes of ids, titles and texts find. */
function indexedCopies(papers: CorpusPapers, fields: Fields, paper: PaperDescription): CorpusRecord[] {
  const recordsAt = (aliases: readonly string[]): CorpusRecord[] =>
    aliases.flatMap((alias) => papers.withAlias(alias)).flatMap((key) => papers.loadRecord(key) ?? []);
  const sameContent = [
    ...recordsAt([textAlias(fields), idAlias(contentHashId(fields))]),
    ...[papers.record(contentHashId(fields)) ?? []].flat(),
  ];
  const named = [
    papers.withId(deriveRecordId(fields)) ?? [],
    papers.withPrefix(titleAlias({ title: paper.title })),
  ].flat();
  return [
    ...sameContent.filter((record) => !new PaperComparison(describeRecord(record.fields), paper).isContradicted),
    ...copiesAmong(
      [...recordsAt(listRecordAliases(fields, '')), ...named.flatMap((key) => papers.loadRecord(key) ?? [])],
      paper,
    ),
  ];
}

function copiesAmongAlike(alike: readonly CorpusRecord[], fields: Fields, paper: PaperDescription): CorpusRecord[] {
  const copies = copiesAmong(alike, paper);
  // The title and authors of a plain text are guesses, and the supposed title may be the abstract's first line. So
  // compare again by the text alone.
  const isPlainText =
    fields.structure === undefined && (findReaderStamp(fields) !== undefined || fields.title === undefined);
  if (copies.length > 0 || !isPlainText) return copies;
  return copiesAmong(alike, { ...paper, title: null, authors: [], abstract: '', body: paper.body || paper.abstract });
}

/** Finds the ids of the copies of each wanted paper. */
export function findCopies(papers: CorpusPapers, wanted: readonly Fields[]): string[][] {
  const described = wanted.map((fields) => describeAsRead(fields, LEARNED_PARTS));
  const indexed = wanted.map((fields, at) => indexedCopies(papers, fields, described[at]));
  const alike = findSimilarTexts(
    papers,
    described.map(({ abstract, body }, at) => (indexed[at].length > 0 ? '' : `${abstract} ${body}`)),
  );
  return indexed.map((copies, at) => {
    const found = copies.length > 0 ? copies : copiesAmongAlike(alike[at], wanted[at], described[at]);
    return [...new Set(found.map(({ id }) => id))];
  });
}

// Finds in a corpus the paper that a person has pasted or sent, however its text was cut or spelt.
import { describeAsRead } from '../../core/input/paper-record.js';
import { Comparison } from '../../core/match/comparison.js';
import { isCopy } from '../../core/match/same-paper.js';
import { shinglesOf } from '../../core/match/shingles.js';
import { describeRecord } from '../../core/records/description.js';
import { type Fields, readerStampOf } from '../../core/records/fields.js';
import { aliasesOf, hashIdOf, idAlias, idOf, textAlias, titleAlias } from '../../core/records/ids.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusRecord, PaperTable } from '../store/papers.js';

const SCANNED_CHARACTERS = 3000;
/** With no title to go by, a shorter text may be boilerplate that many papers have. */
const FEWEST_SHINGLES = 15;

/** The papers whose opening has half its text in common with this one. It reads the whole corpus. */
function withLikeText(papers: PaperTable, text: string): CorpusRecord[] {
  const [wanted, found] = [new Set(shinglesOf(text)), [] as CorpusRecord[]];
  if (wanted.size < FEWEST_SHINGLES) return [];
  for (const record of papers.records()) {
    const { abstract, body } = describeRecord(record.fields);
    const shingles = shinglesOf((abstract || body).slice(0, SCANNED_CHARACTERS));
    const shared = shingles.filter((shingle) => wanted.has(shingle)).length;
    if (shingles.length >= FEWEST_SHINGLES && 2 * shared >= Math.min(shingles.length, wanted.size)) found.push(record);
  }
  return found;
}

/** The ids of the paper's copies. */
export function findCopies(papers: PaperTable, fields: Fields): string[] {
  const paper = describeAsRead(fields, LEARNED_PARTS);
  const copiesAmong = (records: readonly CorpusRecord[], wanted = paper): CorpusRecord[] =>
    records.filter((record) => isCopy(new Comparison(describeAsRead(record.fields, LEARNED_PARTS), wanted)));
  const recordsAt = (aliases: readonly string[]): CorpusRecord[] =>
    aliases.flatMap((alias) => papers.withAlias(alias)).flatMap((key) => papers.recordOf(key) ?? []);

  const sameContent = [
    ...recordsAt([textAlias(fields), idAlias(hashIdOf(fields))]),
    ...[papers.record(hashIdOf(fields)) ?? []].flat(),
  ];
  const named = [papers.withId(idOf(fields)) ?? [], papers.withPrefix(titleAlias({ title: paper.title }))].flat();
  let copies = [
    ...sameContent.filter((record) => !new Comparison(describeRecord(record.fields), paper).isContradicted),
    ...copiesAmong([...recordsAt(aliasesOf(fields, '')), ...named.flatMap((key) => papers.recordOf(key) ?? [])]),
  ];
  if (copies.length === 0) {
    const alike = withLikeText(papers, `${paper.abstract} ${paper.body}`);
    copies = copiesAmong(alike);
    // The title and authors of a plain text are guesses, and its first line may be that of its abstract.
    const isPlainText =
      fields.structure === undefined && (readerStampOf(fields) !== undefined || fields.title === undefined);
    if (copies.length === 0 && isPlainText)
      copies = copiesAmong(alike, {
        ...paper,
        title: null,
        authors: [],
        abstract: '',
        body: paper.body || paper.abstract,
      });
  }
  return [...new Set(copies.map(({ id }) => id))];
}

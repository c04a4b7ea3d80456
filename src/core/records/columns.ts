// Chooses which columns of a table, or fields of a record, hold each part of a paper.
import { PapersiftError } from '../paper/errors.js';
import type { ReadOptions } from './read-options.js';

/**
 * The common column names for each part, best first, as `plainName` normalises them. The two-letter names are the tags
 * of Web of Science and RIS.
 */
const COMMON_NAMES = {
  id: 'ut utuniquewosid eid id key paperid documentid docid recordid referenceid arxivid pui pmid uid identifier',
  title: 'title articletitle documenttitle papertitle dctitle titleprimary primarytitle ti t1',
  abstract: 'abstract abstractnote abstracttext notesabstract dcdescriptionabstract summary ab n2 description',
  introduction: 'introduction',
  conclusion: 'conclusion conclusions',
  text: 'text fulltext body content',
  authors: 'authors author authorfullnames authornames authorsprimary dccontributorauthor fau af au a1',
};
export type RecordPart = keyof typeof COMMON_NAMES;
const TARGETS = Object.keys(COMMON_NAMES) as RecordPart[];

/** Names such as "Title, full" and "Abstract (English)". Such a column is used if no column has a common name. */
const QUALIFIED_NAME = /^(title|abstract)(?:, | ?\()[\p{L} ]{1,20}\)?$/iu;

/** The field names that papersift itself uses. */
const CANONICAL_NAMES: readonly string[] = [...TARGETS, 'labels'];

/** The names of label columns, in ranks. The first rank with a match wins, and two matches in a rank are ambiguous. */
const LABEL_NAMES = [
  'labels',
  'label',
  'categories category class classes classification topic topics subject subjects subjecturis dcsubject tags tag manualtags',
  'labelincluded included finalincluded include relevant',
].map((names) => names.split(' '));

export interface Columns {
  /** The indexes of the columns that may hold each part, best first. DSpace spreads one field over several columns. */
  parts: Map<RecordPart, number[]>;
  labels: number[];
  /** Why no column of labels was chosen. Absent if one was. */
  unlabelled?: { ambiguous: boolean; reason: string };
}

/** Normalises a column name: lower case, without spaces, punctuation or DSpace's language suffix in brackets. */
export function plainName(name: string): string {
  if (/^[A-Za-z\d]*$/.test(name)) return name.toLowerCase();
  return name
    .normalize('NFKC')
    .replace(/\[[^\]]*\]\s*$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

/** Parses the `map` option, such as "title=Name,abstract=Summary", into a map from parts to column names. */
export function parseMap(map = ''): Map<string, string> {
  // A column's name may contain a comma, so split only before the next "part=".
  const pairs = map.split(/,(?=\s*\w+\s*=)/).filter((pair) => pair.trim());
  return new Map(
    pairs.map((pair) => {
      const [target, column = ''] = pair.split(/=(.*)/).map((side) => side.trim());
      if (!column || !CANONICAL_NAMES.includes(target)) {
        const detail = `"${pair}" is not PART=COLUMN. The parts are ${TARGETS.join(', ')} and labels.`;
        throw new PapersiftError('invalid_request', detail, { option: 'map' });
      }
      return [target, column];
    }),
  );
}

/** Lists column names for a message, shortened if they are long or many. */
export function listNames(names: readonly string[]): string {
  const shown = names.filter((name) => name.trim()).map((name) => name.trim().slice(0, 40));
  return `${shown.slice(0, 30).join(', ')}${shown.length > 30 ? ' and more' : ''}`;
}

/**
 * Chooses the columns from a header. `keywords` names the format's keyword fields, which supply the labels if no other
 * column does.
 */
export function chooseColumns(
  names: readonly string[],
  options: ReadOptions,
  keywords: readonly string[] = [],
): Columns {
  const plain = names.map(plainName);
  const columnsNamed = (name: string): number[] => {
    const wanted = plainName(name);
    return plain.includes(wanted) ? [...plain.keys()].filter((at) => plain[at] === wanted) : [];
  };
  const map = parseMap(options.map);
  const labelField = options.labelField ?? map.get('labels');
  const claimed = new Set([...map.values(), labelField ?? []].flat().flatMap(columnsNamed));
  // In Web of Science, the ID column holds keywords and not an id.
  if (plain.includes('ti') && plain.includes('pt')) for (const at of columnsNamed('id')) claimed.add(at);
  // A field named exactly `title` or `labels` wins over variants such as `Title` or `LABELS`.
  const unclaimedColumns = (name: string): number[] =>
    (CANONICAL_NAMES.includes(name) && names.includes(name)
      ? columnsNamed(name).filter((at) => names[at] === name)
      : columnsNamed(name)
    ).filter((at) => !claimed.has(at));

  const qualified = (target: RecordPart): number[] =>
    [...names.keys()]
      .filter((at) => QUALIFIED_NAME.exec(names[at])?.[1].toLowerCase() === target && !claimed.has(at))
      .slice(0, 1);

  const parts = new Map<RecordPart, number[]>();
  for (const target of TARGETS) {
    const mappedColumn = map.get(target);
    const guesses = [...(names.includes(target) ? [target] : []), ...COMMON_NAMES[target].split(' ')];
    const found = guesses.map(unclaimedColumns).filter((columns) => columns.length > 0);
    // Keep every id column, so that a row whose first id is empty can use the next.
    const indexes = mappedColumn
      ? columnsNamed(mappedColumn)
      : target === 'id'
        ? [...new Set(found.flat())]
        : (found[0] ?? qualified(target));
    if (indexes?.length) parts.set(target, indexes);
  }

  const keywordColumns = options.unlabelled ? [] : keywords.flatMap(unclaimedColumns);
  const ranks = labelField
    ? [[columnsNamed(labelField)]]
    : [...LABEL_NAMES.map((rank) => rank.map(unclaimedColumns)), [keywordColumns]];
  const labelCandidates =
    ranks.map((rank) => rank.filter((found) => found.length > 0)).find((all) => all.length > 0) ?? [];
  if (labelCandidates.length === 1) return { parts, labels: labelCandidates[0] };
  const cause =
    labelCandidates.length > 1
      ? `The labels could be in any of ${listNames(labelCandidates.map(([at]) => names[at]))}. Name one`
      : `It has no labels${labelField ? ` in "${labelField}"` : ''}. If one of its fields (${listNames(names)}) holds them, name it`;
  return {
    parts,
    labels: [],
    unlabelled: { ambiguous: labelCandidates.length > 1, reason: `${cause} as the column of labels.` },
  };
}

/**
 * Scores a row as a possible header, by how many parts of a paper it names. Zero if a table with this header could not
 * yield a paper.
 */
export function scoreHeaderRow(cells: readonly string[], options: ReadOptions): number {
  const { parts, labels, unlabelled } = chooseColumns(cells, options);
  const hasLabels = labels.length > 0 || unlabelled?.ambiguous === true;
  const hasText = [...parts.keys()].some((target) => target !== 'id' && target !== 'authors');
  return hasText || (parts.has('id') && hasLabels) ? parts.size + Number(hasLabels) : 0;
}

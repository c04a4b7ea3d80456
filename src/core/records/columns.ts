// Which columns of a table, or fields of a record, give each part of a paper.
import { PapersiftError } from '../paper/errors.js';
import type { ReadOptions } from './read-options.js';

/** As `plainName` spells them, best first. The short ones are the tags of Web of Science and RIS. */
const USUAL_NAMES = {
  id: 'ut utuniquewosid eid id key paperid documentid docid recordid referenceid arxivid pui pmid uid identifier',
  title: 'title articletitle documenttitle papertitle dctitle titleprimary primarytitle ti t1',
  abstract: 'abstract abstractnote abstracttext notesabstract dcdescriptionabstract summary ab n2 description',
  introduction: 'introduction',
  conclusion: 'conclusion conclusions',
  text: 'text fulltext body content',
  authors: 'authors author authorfullnames authornames authorsprimary dccontributorauthor fau af au a1',
};
export type RecordPart = keyof typeof USUAL_NAMES;
const TARGETS = Object.keys(USUAL_NAMES) as RecordPart[];

/** As in "Title, full" and "Abstract (English)". Such a column is taken where none has a usual name. */
const QUALIFIED_NAME = /^(title|abstract)(?:, | ?\()[\p{L} ]{1,20}\)?$/iu;

const OWN_NAMES: readonly string[] = [...TARGETS, 'labels'];

/** The first rank that has any column decides, and two of one rank are ambiguous. */
const LABEL_NAMES = [
  'labels',
  'label',
  'categories category class classes classification topic topics subject subjects subjecturis dcsubject tags tag manualtags',
  'labelincluded included finalincluded include relevant',
].map((names) => names.split(' '));

export interface Columns {
  /** The indexes of the columns that may give each part, best first. DSpace spreads one field over several. */
  parts: Map<RecordPart, number[]>;
  labels: number[];
  /** Why there is no column of labels, if there is none. */
  unlabelled?: { ambiguous: boolean; reason: string };
}

/** Without case, spaces, punctuation or DSpace's language in brackets. */
export function plainName(name: string): string {
  if (/^[A-Za-z\d]*$/.test(name)) return name.toLowerCase();
  return name
    .normalize('NFKC')
    .replace(/\[[^\]]*\]\s*$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

export function parseMap(map = ''): Map<string, string> {
  // A column's own name may hold a comma.
  const pairs = map.split(/,(?=\s*\w+\s*=)/).filter((pair) => pair.trim());
  return new Map(
    pairs.map((pair) => {
      const [target, column = ''] = pair.split(/=(.*)/).map((side) => side.trim());
      if (!column || !OWN_NAMES.includes(target)) {
        const detail = `"${pair}" is not PART=COLUMN. The parts are ${TARGETS.join(', ')} and labels.`;
        throw new PapersiftError('invalid_request', detail, { option: 'map' });
      }
      return [target, column];
    }),
  );
}

export function listNames(names: readonly string[]): string {
  const shown = names.filter((name) => name.trim()).map((name) => name.trim().slice(0, 40));
  return `${shown.slice(0, 30).join(', ')}${shown.length > 30 ? ' and more' : ''}`;
}

/** `keywords` are the format's own fields for them, which hold the labels when nothing else does. */
export function chooseColumns(
  names: readonly string[],
  options: ReadOptions,
  keywords: readonly string[] = [],
): Columns {
  const plain = names.map(plainName);
  const named = (name: string): number[] => {
    const wanted = plainName(name);
    return plain.includes(wanted) ? [...plain.keys()].filter((at) => plain[at] === wanted) : [];
  };
  const map = parseMap(options.map);
  const labelField = options.labelField ?? map.get('labels');
  const claimed = new Set([...map.values(), labelField ?? []].flat().flatMap(named));
  // Web of Science keeps keywords under ID.
  if (plain.includes('ti') && plain.includes('pt')) for (const at of named('id')) claimed.add(at);
  // A field with just the name of a part is that part, whatever `Title` or `LABELS` beside it holds.
  const usual = (name: string): number[] =>
    (OWN_NAMES.includes(name) && names.includes(name)
      ? named(name).filter((at) => names[at] === name)
      : named(name)
    ).filter((at) => !claimed.has(at));

  const qualified = (target: RecordPart): number[] =>
    [...names.keys()]
      .filter((at) => QUALIFIED_NAME.exec(names[at])?.[1].toLowerCase() === target && !claimed.has(at))
      .slice(0, 1);

  const parts = new Map<RecordPart, number[]>();
  for (const target of TARGETS) {
    const given = map.get(target);
    const guesses = [...(names.includes(target) ? [target] : []), ...USUAL_NAMES[target].split(' ')];
    const found = guesses.map(usual).filter((some) => some.length > 0);
    // A row whose first column of ids is empty goes by the next.
    const indexes = given
      ? named(given)
      : target === 'id'
        ? [...new Set(found.flat())]
        : (found[0] ?? qualified(target));
    if (indexes?.length) parts.set(target, indexes);
  }

  const own = options.unlabelled ? [] : keywords.flatMap(usual);
  const ranks = labelField ? [[named(labelField)]] : [...LABEL_NAMES.map((rank) => rank.map(usual)), [own]];
  const rivals = ranks.map((rank) => rank.filter((found) => found.length > 0)).find((all) => all.length > 0) ?? [];
  if (rivals.length === 1) return { parts, labels: rivals[0] };
  const cause =
    rivals.length > 1
      ? `The labels could be in any of ${listNames(rivals.map(([at]) => names[at]))}. Name one`
      : `It has no labels${labelField ? ` in "${labelField}"` : ''}. If one of its fields (${listNames(names)}) holds them, name it`;
  return {
    parts,
    labels: [],
    unlabelled: { ambiguous: rivals.length > 1, reason: `${cause} as the column of labels.` },
  };
}

/** How many parts of a paper a row would name, were it a header. Zero if such a table could give no paper. */
export function headerMerit(cells: readonly string[], options: ReadOptions): number {
  const { parts, labels, unlabelled } = chooseColumns(cells, options);
  const hasLabels = labels.length > 0 || unlabelled?.ambiguous === true;
  const hasText = [...parts.keys()].some((target) => target !== 'id' && target !== 'authors');
  return hasText || (parts.has('id') && hasLabels) ? parts.size + Number(hasLabels) : 0;
}

// The works that a paper cites, and the places in its blocks that cite them.
import { isProseBlock } from '../../body/sections.js';
import type { CrossReference, LinkedBlock } from '../../paper/body.js';
import type { Warning } from '../../paper/paper.js';
import type { Citation, Reference } from '../../paper/record.js';
import type { MarkedBlock } from '../body/draft-block.js';
import { type CitationTargets, citationsByMark, createAuthorYearFinder } from './citations.js';
import type { ListEntry } from './lists.js';
import { parseReference, parseReferences, type ReferenceParts } from './parse.js';

export interface Cited {
  references: Reference[];
  targets: CitationTargets;
  warnings?: Warning[];
}

/** If the footnotes cite fewer works than this, they are not treated as the paper's references. */
const FEWEST_FOOTNOTE_WORKS = 3;
const SIGNAL =
  /^(?:(?:but )?see(?: also| generally)?|cf\.|compare|e\.g\.|quoted in|and)[,\s]+(?:e\.g\.,? |for (?:example|instance),? )?/i;

export function citedInList(entries: readonly Omit<ListEntry, 'lines'>[], parts: ReferenceParts): Cited {
  const targets = new Map(entries.map(({ mark }, index): [string, number[]] => [mark ?? '', [index]]).reverse());
  targets.delete('');
  return {
    ...parseReferences(
      entries.map(({ text }) => text),
      parts,
    ),
    targets,
  };
}

/**
 * Finds the references in footnotes. Papers in law and the humanities cite there, several works to a note, and have no
 * list.
 */
export function citedInFootnotes(footnotes: readonly LinkedBlock[], parts: ReferenceParts): Cited {
  const [references, targets] = [[] as Reference[], new Map<string, number[]>()];
  for (const { number: mark = '', text } of footnotes) {
    const isSame = /^(?:ibid|id\.)/i.test(text) && references.length > 0;
    const works = isSame
      ? []
      : text
          .split(/; (?![^()]*\))|(?<=[.”]) (?=See |Cf\. )/)
          .map((clause) => parseReference(clause.replace(SIGNAL, ''), parts));
    const named = works.filter(({ authors, title, year }) => authors.length > 0 && title && year);
    const indexes = isSame ? [references.length - 1] : named.map((work) => references.push(work) - 1);
    if (indexes.length > 0) targets.set(mark, indexes);
  }
  return references.length >= FEWEST_FOOTNOTE_WORKS ? { references, targets } : { references: [], targets: new Map() };
}

/** After a short word, a raised 2 or 3 is taken for an exponent, and any other number for a citation. */
const AFTER_SHORT_WORD = /^\p{L}{2}(?![²³]$)/u;

/** The superscript citations of a block, leaving out exponents. */
function raisedCitations({ text, marks }: MarkedBlock, targets: CitationTargets): Citation[] {
  const starts = marks && new Set(marks.map(({ start }) => start));
  return citationsByMark(text, 'superscripts', targets).filter(
    ({ start, end }) => !starts || starts.has(start) || AFTER_SHORT_WORD.test(text.slice(Math.max(0, start - 2), end)),
  );
}

/** Adds citations to the blocks, in whichever citation style reaches the most references. */
export function withCitations<Block extends MarkedBlock>(
  blocks: readonly Block[],
  { references, targets }: Cited,
): Block[] {
  const byAuthorYear = createAuthorYearFinder(references);
  const styles: [find: (block: Block) => Citation[], weight: number][] = [
    [({ text }) => citationsByMark(text, 'brackets', targets), 1],
    [({ text }) => byAuthorYear(text), 1],
    // These two styles weigh less, because formulas, steps and footnotes are numbered in the same ways.
    [({ text }) => citationsByMark(text, 'parentheses', targets), 0.5],
    [(block) => raisedCitations(block, targets), 0.7],
  ];
  const readings = styles.map(([find, weight]) => {
    const found = blocks.map((block) => (isProseBlock(block) ? find(block) : []));
    const reached = new Set(found.flat().flatMap((citation) => citation.references));
    return { found, score: weight < 1 && reached.size < references.length / 4 ? 0 : weight * reached.size };
  });
  const { found } = readings.reduce((best, reading) => (reading.score > best.score ? reading : best));
  return blocks.map((block, i) => ({
    ...block,
    crossReferences: [
      ...block.crossReferences,
      ...found[i].map(
        ({ start, end, references: cited }): CrossReference => ({ start, end, to: 'references', targets: cited }),
      ),
    ],
  }));
}

// The parts of a paper that only /segment and ?full=true give: parsed references, citations, captions and footnotes.
import type { FullRecord, Section, Warning } from '../paper/paper.js';
import type { Citation, Reference } from '../paper/record.js';
import { withBoundedCitations } from '../paper/repeats.js';
import { captionsOf } from './body/captions.js';
import { footnotesOf, type MarkedFootnote } from './body/footnotes.js';
import type { Passage } from './labels/labels.js';
import type { Flow } from './layout/flow.js';
import { withMarksAs } from './layout/joiner.js';
import type { Line } from './layout/line.js';
import {
  citationsByMark,
  createAuthorYearFinder,
  inSuperscript,
  type Marks,
  type Targets,
} from './references/citations.js';
import type { ListEntry } from './references/entries.js';
import { parseReference, parseReferences, type ReferenceParts } from './references/parse.js';

interface Cited {
  references: Reference[];
  targets: Targets;
  warnings?: Warning[];
}

/** A document's text, as far as it has been assembled. */
export interface AssembledText {
  passages: readonly Passage[];
  entries: readonly ListEntry[];
  flow: Flow;
  paged: boolean;
  /** Its sections, with each line's text as a function gives it. */
  sectionsWith(textOf?: (line: Line) => string): Section[];
}

/** Fewer cited works in the footnotes are asides. */
const FEWEST_FOOTNOTE_WORKS = 3;
const SIGNAL =
  /^(?:(?:but )?see(?: also| generally)?|cf\.|compare|e\.g\.|quoted in|and)[,\s]+(?:e\.g\.,? |for (?:example|instance),? )?/i;

function citedInList(entries: readonly ListEntry[], parts: ReferenceParts): Cited {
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

/** Law and the humanities cite in footnotes, several works to a note, and have no list. */
function citedInFootnotes(footnotes: readonly MarkedFootnote[], parts: ReferenceParts): Cited {
  const [references, targets] = [[] as Reference[], new Map<string, number[]>()];
  for (const { mark = '', text } of footnotes) {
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

/** The sections with their citations, in whichever way of citing finds the most. */
function withCitations(
  plain: readonly Section[],
  raised: readonly Section[],
  { references, targets }: Cited,
): FullRecord['sections'] {
  const byMark =
    (marks: Marks) =>
    (text: string): Citation[] =>
      citationsByMark(text, marks, targets);
  const ways: [readonly Section[], (text: string) => Citation[], weight: number][] = [
    [plain, byMark('brackets'), 1],
    [plain, createAuthorYearFinder(references), 1],
    // Formulas, steps and footnotes are numbered in these ways too.
    [plain, byMark('parentheses'), 0.5],
    [raised, byMark('superscripts'), 0.7],
  ];
  const readings = ways.map(([sections, find, weight]) => {
    const cited = sections.map((section) => ({ ...section, citations: find(section.text) }));
    const reached = new Set(cited.flatMap(({ citations }) => citations.flatMap((citation) => citation.references)));
    return { cited, score: weight < 1 && reached.size < references.length / 4 ? 0 : weight * reached.size };
  });
  return readings.reduce((best, reading) => (reading.score > best.score ? reading : best)).cited;
}

/** For a paper that was given as fields, and has no lines. */
export function fullRecordOfFields(
  sections: readonly Section[],
  references: readonly string[],
  parts: ReferenceParts,
): FullRecord {
  const cited = citedInList(
    references.map((text, i) => ({ text, mark: `${i + 1}` })),
    parts,
  );
  return withBoundedCitations({
    sections: withCitations(sections, sections, cited),
    parsedReferences: cited.references,
    captions: [],
    footnotes: [],
    warnings: cited.warnings ?? [],
  });
}

export function fullRecordOf(
  { passages, entries, flow, paged, sectionsWith }: AssembledText,
  sections: readonly Section[],
  parts: ReferenceParts,
): FullRecord {
  const footnotes = footnotesOf(passages, flow);
  const cited = entries.length > 0 ? citedInList(entries, parts) : citedInFootnotes(footnotes, parts);
  const raised = cited.targets.size > 0 && flow.body.typeset ? sectionsWith(withMarksAs(inSuperscript)) : sections;
  return withBoundedCitations({
    sections: withCitations(sections, raised, cited),
    parsedReferences: cited.references,
    captions: captionsOf(passages, flow, paged),
    footnotes: footnotes.map(({ text, page }) => ({ text, page: paged ? page : null })),
    warnings: cited.warnings ?? [],
  });
}

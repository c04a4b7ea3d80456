// Explains a subject index's suggestion by the paper's words that support it, and by similar papers that have it.

import { listAt, listHas } from '../../features/lists.js';
import type { FeatureOptions } from '../../features/options.js';
import { NONE } from '../../features/term-table.js';
import type { Paper } from '../../paper/paper.js';
import type { GatheredCandidates } from './candidates.js';
import { type IndexQuery, splitTitleAndBody } from './query.js';
import type { IndexTokeniser } from './reading.js';
import type { SubjectIndex } from './subject-index.js';

const SEARCHED_CHARACTERS = 10_000;
const MOST_NEIGHBOURS = 5;

/** Maps each stem to its first spelling in the text. A part that occurs only in a compound maps to the compound. */
function spellings(text: string, read: (word: string) => ReturnType<IndexTokeniser>): Map<number, string> {
  const [alone, asPart] = [new Map<number, string>(), new Map<number, string>()];
  for (const [word] of text.slice(0, SEARCHED_CHARACTERS).matchAll(/\p{sc=Han}|[\p{L}\p{M}\p{N}]{1,40}(?:\+\+|#)?/gu)) {
    const { stems, parts } = read(word);
    for (const stem of Array.from(stems)) if (!alone.has(stem)) alone.set(stem, word);
    for (const part of Array.from(parts)) if (!asPart.has(part)) asPart.set(part, word);
  }
  return new Map([...asPart, ...alone]);
}

/**
 * The words that support a subject. A word's weight is what it adds to the paper's cosine with the subject's profile. A
 * word that is only in the subject's name gets its weight in the paper.
 */
export function findSupportingWords(
  { lexicon, catalogue, subjects }: SubjectIndex,
  { paper, features, read }: { paper: Paper; features: FeatureOptions; read: IndexTokeniser },
  { query, gathered }: { query: IndexQuery; gathered: GatheredCandidates },
  subject: number,
): Map<string, number> {
  const weights = new Map<string, number>();
  if (query.language < 0) return weights;
  const written = spellings(splitTitleAndBody(paper, features).join(' '), (word) =>
    read(word, lexicon.languages[query.language]),
  );
  const { first, second } = lexicon.vocabulary;
  const { starts, terms: subjectsOfTerm, values } = catalogue.subjectsByTerm;
  const name = gathered.names[gathered.subjects.indexOf(subject)] ?? -1;
  const nameStems = name < 0 ? [] : [...listAt(subjects.names.stems, name)];
  for (const [i, term] of query.terms.terms.entries()) {
    const at = subjectsOfTerm.subarray(starts[term], starts[term + 1]).indexOf(subject);
    const isInName = second[term] === NONE && nameStems.includes(first[term]);
    const share = at < 0 ? Number(isInName) : values[starts[term] + at] / catalogue.profileScales[subject];
    const text = [
      ...new Set([first[term], second[term]].flatMap((word) => (word === NONE ? [] : (written.get(word) ?? [])))),
    ];
    if (share > 0 && text.length > 0)
      weights.set(text.join(' '), (weights.get(text.join(' ')) ?? 0) + share * query.terms.values[i]);
  }
  return weights;
}

/** The catalogue's nearest papers that have a subject, with their cosines by the encoder. */
export function neighboursWith(
  { catalogue }: SubjectIndex,
  { byTerms, byVector, cosinesByTerms }: GatheredCandidates,
  subject: number,
): [paper: number, cosine: number][] {
  const cosines = new Map([
    ...Array.from(byTerms.papers, (paper, at): [number, number] => [paper, cosinesByTerms[at]]),
    ...Array.from(byVector.papers, (paper, at): [number, number] => [paper, byVector.likeness[at]]),
  ]);
  return [...cosines]
    .filter(([paper]) => listHas(catalogue.labelSets, paper, subject))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_NEIGHBOURS);
}

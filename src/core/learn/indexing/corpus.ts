// Tokenises and vectorises a corpus and its subjects for a subject index.

import { ListBuilder, type Lists, packLists } from '../../features/lists.js';
import type { FeatureOptions } from '../../features/options.js';
import { type SparseVector, stackRows } from '../../features/sparse.js';
import { createVectorizer, createWordLookup } from '../../features/vectorizer.js';
import { buildVocabulary, type Vocabulary, withWords } from '../../features/vocabulary.js';
import { TokenisedPapers } from '../../features/word-lists.js';
import { seededSample } from '../../metrics/random.js';
import type { DescribedLabel } from '../../paper/label.js';
import type { Paper } from '../../paper/paper.js';
import type { CompoundParts } from '../../text/compounds.js';
import { emptyRows, type QuantisedRows, rowsFrom, setRow } from '../../vectors/rows.js';
import type { WordVectors } from '../../vectors/word-vectors.js';
import type { Progress } from '../learners/learner.js';
import type { IndexedPapers } from './catalogue.js';
import { CompoundPartCounter } from './compound-parts.js';
import { type Texts, VECTOR_COARSENESS, WIDTH } from './encoder.js';
import { buildNameTable, NameMatcher, type NameTable, type ReadName, splitQualifier } from './names.js';
import {
  createWeigher,
  detectIndexLanguage,
  embedInTable,
  readPaper,
  splitTitleAndBody,
  wordRarities,
} from './query.js';
import { createTextReader, joinWords, type TokenisedText } from './reading.js';
import type { IndexLexicon } from './subject-index.js';
import { listSubjectNames, subjectInTable } from './subject-names.js';

export interface IndexSource {
  /** The subjects of the labelled papers, as indexes into `subjects`. */
  labelSets: readonly (readonly number[])[];
  /** Includes the unlabelled papers, which come last and are used only for word frequencies. */
  paperCount: number;
  paperAt(index: number): Paper;
  /** Commonest first. */
  languages: string[];
  subjects: readonly DescribedLabel[];
  table: WordVectors;
  features: FeatureOptions;
}

export interface IndexCorpus {
  lexicon: IndexLexicon;
  papers: IndexedPapers & Texts;
  subjects: Texts & { names: NameTable; broader: Lists };
  subjectOfName: Int32Array;
}

/** The possible parts of compounds are counted in a sample of this many papers. */
const COMPOUND_SAMPLE = 30_000;

/** Returns a cached function that gives the index of a paper's language in `languages`, or 0 if it is not listed. */
function createLanguageFinder({ languages, paperCount }: IndexSource): (index: number, paper: Paper) => number {
  const found = new Int8Array(paperCount).fill(languages.length > 1 ? -1 : 0);
  return (index, paper) => {
    if (found[index] < 0) found[index] = Math.max(0, languages.indexOf(detectIndexLanguage(paper) ?? ''));
    return found[index];
  };
}

function countCompoundParts(
  { paperCount, paperAt, languages, subjects, features }: IndexSource,
  findLanguage: ReturnType<typeof createLanguageFinder>,
): Record<string, CompoundParts> {
  const counter = new CompoundPartCounter(languages);
  if (!counter.isNeeded) return {};
  for (const index of seededSample([...Array(paperCount).keys()], COMPOUND_SAMPLE)) {
    const paper = paperAt(index);
    counter.add(splitTitleAndBody(paper, features).join(' '), languages[findLanguage(index, paper)]);
  }
  for (const subject of subjects)
    for (const { text, language } of listSubjectNames(subject, languages)) counter.add(text, language, true);
  return counter.result();
}

interface ReadPapers {
  lexicon: IndexLexicon;
  languages: Uint8Array;
  inTable: QuantisedRows;
  /** The total number of words in all the papers. */
  wordCount: number;
  /** A paper's words, as numbers in the lexicon's vocabulary. */
  readingAt(index: number): TokenisedText;
}

/** The papers' commonest terms, plus every word of the subjects' names, because a subject may have no papers. */
function chooseTerms(
  source: IndexSource,
  lists: TokenisedPapers,
  read: ReturnType<typeof createTextReader>,
): Vocabulary {
  const { paperCount, subjects, languages, features } = source;
  const nameWords = new Set<string>();
  for (const subject of subjects)
    for (const { text, language } of listSubjectNames(subject, languages))
      for (const part of splitQualifier(text))
        for (const word of joinWords(read(part, language))) if (word >= 0) nameWords.add(lists.spellings[word]);
  const common = buildVocabulary(lists, [...Array(paperCount).keys()], features);
  for (const word of common.words) nameWords.delete(word);
  return withWords(common, [...nameWords]);
}

function readPapers(source: IndexSource, progress: Progress): ReadPapers {
  const { labelSets, paperCount, paperAt, table, features } = source;
  const findLanguage = createLanguageFinder(source);
  const compoundParts = countCompoundParts(source, findLanguage);
  const lists = new TokenisedPapers(features);
  const read = createTextReader(compoundParts, lists.numbering());
  const [inTable, languages] = [emptyRows(labelSets.length, WIDTH), new Uint8Array(paperCount)];
  // A paper's words are stored as title stems, title parts, body stems and body parts. These are the first three
  // lengths.
  const lengths = new Int32Array(3 * paperCount);
  let wordCount = 0;
  for (let index = 0; index < paperCount; index++) {
    const paper = paperAt(index);
    languages[index] = findLanguage(index, paper);
    const language = source.languages[languages[index]];
    const { title, body } = readPaper(read, paper, features, language);
    wordCount += lists.paperWords(lists.addNumbers(joinWords(title, body))).length;
    lengths.set([title.stems.length, title.parts.length, body.stems.length], 3 * index);
    if (index < labelSets.length) setRow(inTable, index, embedInTable(table, paper, language), VECTOR_COARSENESS);
    progress(index / paperCount);
  }
  const vocabulary = chooseTerms(source, lists, read);
  const wordsAt = lists.renumbered(createWordLookup(vocabulary));
  const readingAt = (index: number): TokenisedText => {
    const [words, [titleStems, titleParts, bodyStems]] = [wordsAt(index), lengths.subarray(3 * index)];
    const body = titleStems + titleParts + 1;
    return {
      title: { stems: words.subarray(0, titleStems), parts: words.subarray(titleStems, body - 1) },
      body: { stems: words.subarray(body, body + bodyStems), parts: words.subarray(body + bodyStems, -1) },
    };
  };
  return {
    lexicon: { languages: source.languages, compoundParts, vocabulary },
    languages,
    inTable,
    wordCount,
    readingAt,
  };
}

function readSubjects({ subjects, table, features }: IndexSource, lexicon: IndexLexicon): IndexCorpus['subjects'] {
  const { languages, compoundParts, vocabulary } = lexicon;
  const read = createTextReader(compoundParts, createWordLookup(vocabulary));
  const namesAt = (subject: number): ReadName[] =>
    listSubjectNames(subjects[subject], languages).map(({ text, language, isSynonym }) => {
      const [words, qualifier] = splitQualifier(text).map((part) => read(part, language));
      return { words, qualifier, isSynonym };
    });
  const vectorize = createVectorizer(vocabulary, features.weighting);
  const numbers = new Map(subjects.map(({ label }, number) => [label, number]));
  return {
    terms: stackRows(subjects.length, vocabulary.first.length, (subject) =>
      vectorize(joinWords(...namesAt(subject).flatMap(({ words, qualifier }) => [words, qualifier]))),
    ),
    inTable: rowsFrom(subjects.length, WIDTH, VECTOR_COARSENESS, (subject) =>
      subjectInTable(table, subjects[subject], languages),
    ),
    names: buildNameTable(subjects.length, namesAt),
    broader: packLists(subjects.map(({ broader = [] }) => broader.flatMap((label) => numbers.get(label) ?? []))),
  };
}

export function readIndexCorpus(source: IndexSource, progress: Progress): IndexCorpus {
  const { labelSets, features } = source;
  const { lexicon, languages, inTable, wordCount, readingAt } = readPapers(source, progress);
  const { vocabulary } = lexicon;
  const subjects = readSubjects(source, lexicon);
  const [weigh, matcher] = [
    createWeigher(vocabulary, features),
    new NameMatcher(subjects.names, wordRarities(vocabulary)),
  ];
  const [titleLengths, names] = [new Int32Array(labelSets.length), new ListBuilder()];
  const termsAt = (index: number): SparseVector => {
    const reading = readingAt(index);
    names.add(matcher.find(reading).map((name) => 2 * name + Number(matcher.isInTitle(name))));
    const weighed = weigh(reading);
    titleLengths[index] = weighed.titleLength;
    return weighed.terms;
  };
  // Each word gives at most a unigram and a bigram.
  const terms = stackRows(labelSets.length, vocabulary.first.length, termsAt, 2 * wordCount);
  return {
    lexicon,
    papers: { terms, titleLengths, languages, labelSets: packLists(labelSets), names: names.result(), inTable },
    subjects,
    subjectOfName: matcher.subjectOfName,
  };
}

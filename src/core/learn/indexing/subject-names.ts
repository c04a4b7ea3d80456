// The names by which a subject index looks for a subject.
import { addScaled, scaleTo } from '../../features/matrix.js';
import { type DescribedLabel, nameInLanguage } from '../../paper/label.js';
import type { WordVectors } from '../../vectors/word-vectors.js';
import { WIDTH } from './encoder.js';
import { embedInTable, paperWithTitle } from './query.js';

export interface SubjectName {
  text: string;
  /** The language of the papers in which this name is looked for. */
  language: string;
  isSynonym: boolean;
}

/** A URI or a prefixed code, such as "gnd:4004927-9". */
const IDENTIFIER = /^[\w+.-]+:\S+$/;
/** The weight of a synonym or a description in a subject's vector, where a name has 1. */
const SYNONYM_WEIGHT = 0.25;

/**
 * Lists a subject's names and synonyms for each language. If it has no name in some language, its display name is used
 * there, because many technical terms are the same across languages.
 */
export function listSubjectNames(subject: DescribedLabel, languages: readonly string[]): SubjectName[] {
  const display = subject.name || subject.label;
  const fallback = IDENTIFIER.test(display) ? '' : display.replaceAll('_', ' ');
  const named = (text: string, language: string, isSynonym: boolean): SubjectName[] =>
    text ? [{ text: text.normalize('NFKC'), language, isSynonym }] : [];
  return [
    ...languages.flatMap((language) => named(nameInLanguage(subject, language) ?? fallback, language, false)),
    ...(subject.synonyms ?? []).flatMap((text) => languages.flatMap((language) => named(text, language, true))),
  ];
}

/**
 * A subject's unit vector in the table. A name is too short for language detection, so it is embedded in each language.
 * Its English vector is weighted by how many of its words the table knows.
 */
export function subjectInTable(
  table: WordVectors,
  subject: DescribedLabel,
  languages: readonly string[],
): Float32Array {
  const sum = new Float32Array(WIDTH);
  const { description } = subject;
  const described = description ? languages.map((language) => ({ text: description, language, isSynonym: true })) : [];
  for (const { text, language, isSynonym } of [...listSubjectNames(subject, languages), ...described]) {
    const known = language === 'en' ? table.embedTerms(paperWithTitle(text)).known ** 2 : 1;
    const weight = isSynonym ? SYNONYM_WEIGHT * known : known;
    if (weight > 0) addScaled(sum, embedInTable(table, paperWithTitle(text), language), weight);
  }
  return scaleTo(sum);
}

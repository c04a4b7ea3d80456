// The names by which a subject index looks for a subject.
import { addScaled, scaleTo } from '../../features/matrix.js';
import { type DescribedLabel, nameIn } from '../../paper/label.js';
import type { WordVectors } from '../../vectors/word-vectors.js';
import { WIDTH } from './encoder.js';
import { placeInTable, titled } from './query.js';

export interface SubjectName {
  text: string;
  /** The language whose papers it is looked for in. */
  language: string;
  isSynonym: boolean;
}

/** A URI or a prefixed code, such as "gnd:4004927-9". */
const IDENTIFIER = /^[\w+.-]+:\S+$/;
/** In a subject's place in the table, a synonym or a description counts this much beside a name. */
const SYNONYM_WEIGHT = 0.25;

/** A subject that has no name in some language is looked for there by its display name, as many technical names are shared. */
export function namesOf(subject: DescribedLabel, languages: readonly string[]): SubjectName[] {
  const display = subject.name || subject.label;
  const fallback = IDENTIFIER.test(display) ? '' : display.replaceAll('_', ' ');
  const named = (text: string, language: string, isSynonym: boolean): SubjectName[] =>
    text ? [{ text: text.normalize('NFKC'), language, isSynonym }] : [];
  return [
    ...languages.flatMap((language) => named(nameIn(subject, language) ?? fallback, language, false)),
    ...(subject.synonyms ?? []).flatMap((text) => languages.flatMap((language) => named(text, language, true))),
  ];
}

/** A name is too short to show its language, so it is read in each. In English it counts as far as the table knows its words. */
export function subjectInTable(
  table: WordVectors,
  subject: DescribedLabel,
  languages: readonly string[],
): Float32Array {
  const sum = new Float32Array(WIDTH);
  const { description } = subject;
  const described = description ? languages.map((language) => ({ text: description, language, isSynonym: true })) : [];
  for (const { text, language, isSynonym } of [...namesOf(subject, languages), ...described]) {
    const known = language === 'en' ? table.ofTerms(titled(text)).known ** 2 : 1;
    const weight = isSynonym ? SYNONYM_WEIGHT * known : known;
    if (weight > 0) addScaled(sum, placeInTable(table, titled(text), language), weight);
  }
  return scaleTo(sum);
}

// The languages that a subject index reads.
import { seededSample } from '../../metrics/random.js';
import { type DescribedLabel, namedLanguages } from '../../paper/label.js';
import { identifyLanguage } from '../../text/language.js';
import { TABLE_LANGUAGES } from '../../vectors/word-vectors.js';
import { mainLanguages, type TrainingSet } from './training-set.js';

/** The number of languages is limited, because every name is tokenised once for each language. */
const MOST_LANGUAGES = { ofPapers: 8, ofNames: 3 };
const SAMPLED_NAMES = 100;

/** The languages of the subjects' names. A TSV vocabulary states none, so it is detected from a sample of the names. */
function languagesOfNames(subjects: readonly DescribedLabel[]): string[] {
  const stated = namedLanguages(subjects).filter((language) => TABLE_LANGUAGES.has(language));
  if (stated.length > 0) return stated.slice(0, MOST_LANGUAGES.ofNames);
  const names = seededSample(subjects, SAMPLED_NAMES).map(({ name = '' }) => name);
  const detected = identifyLanguage(names.join(', ')) ?? '';
  return [TABLE_LANGUAGES.has(detected) ? detected : 'en'];
}

/** The papers' languages, commonest first. If there are no papers, the languages of the subjects' names. */
export function indexLanguages(
  { languages: counts, labelSets, unlabelled }: TrainingSet,
  subjects: readonly DescribedLabel[],
): string[] {
  const papersIn = (language: string): number => counts.get(language) as number;
  const ofPapers = mainLanguages(counts, labelSets.length + unlabelled).sort((a, b) => papersIn(b) - papersIn(a));
  return ofPapers.length > 0 ? ofPapers.slice(0, MOST_LANGUAGES.ofPapers) : languagesOfNames(subjects);
}

// What the trees of a subject index know of a candidate. Stored trees know a signal by its place, so the lists never change.

/** Summed, or the highest taken, over the papers and the terms that point to the subject. */
export const TALLIED = [
  // Of the nearest papers that have the subject: by their terms, by the encoder, and by both.
  'termVotes',
  'termLikeness',
  'vectorVotes',
  'sharpVectorVotes',
  'vectorLikeness',
  'bothVotes',
  'bothLikeness',
  // Of all the papers that have it: the cosine with their sum, and the share that they have of each of the paper's terms.
  'profile',
  'association',
  'strongestAssociation',
  'titleAssociation',
  'strongestTitleAssociation',
] as const;

const OF_CANDIDATE = [
  ...TALLIED,
  // The same for all of a paper's candidates.
  'language',
  'termCount',
  'titleLength',
  'nearestByTerms',
  'nearestByVector',
  // How many papers have the subject.
  'papers',
  'papersInLanguage',
  // Cosines with the direction of those papers and with the subject's names. A gap is that to the best candidate.
  'centroid',
  'centroidGap',
  'encoded',
  'encodedGap',
  'titleEncoded',
  'inTable',
  'titleInTable',
  'profileShare',
  // The name of the subject that the paper has most of: see `NameMatch`.
  'nameRarity',
  'isSynonym',
  'inText',
  'inTitle',
  'partsInText',
  'partsInTitle',
  'qualifierInText',
  'occurrences',
  'firstPlace',
  // How many papers have that name in their text, the share of them that have the subject, and the same for titles.
  'namePapers',
  'namePrecision',
  'titleNamePrecision',
] as const;

/** A finalist beside the others, each of which counts by its first guess. */
const OF_FINALIST = [
  'firstGuess',
  'rank',
  'lead',
  'expectedSubjects',
  // The share of the others' papers that have this subject too, summed and at its highest, and the share the other way round.
  'givenOthers',
  'givenOther',
  'impliesOther',
  // The cosines of its names with those of the better finalists, and of all.
  'likeBetter',
  'likeOthers',
  // Whether its name is part of another's, or the reverse, and whether another is narrower or broader in the vocabulary.
  'insideName',
  'aroundName',
  'hasNarrower',
  'hasBroader',
] as const;

const ALL = [...OF_CANDIDATE, ...OF_FINALIST] as const;

/** How many signals a row has. */
export const SIGNAL_COUNT = ALL.length;
/** The place of each signal in a row. */
export const SIGNAL = Object.fromEntries(ALL.map((name, at) => [name, at])) as Record<(typeof ALL)[number], number>;

/** Some subjects, with a row of signals for each. */
export interface Candidates {
  subjects: Int32Array;
  signals: Float32Array;
}

export function signalsAt({ signals }: Pick<Candidates, 'signals'>, row: number): Float32Array {
  return signals.subarray(row * SIGNAL_COUNT, (row + 1) * SIGNAL_COUNT);
}

// The features ("signals") that a subject index's trees get for each candidate. Stored trees refer to a signal by its
// position, so these lists must never change.

/** Sums or maxima over the papers and the terms that support the subject. */
export const TALLIED = [
  // Votes and best similarity of the nearest papers that have the subject: by terms, by the encoder, and by both.
  'termVotes',
  'termLikeness',
  'vectorVotes',
  'sharpVectorVotes',
  'vectorLikeness',
  'bothVotes',
  'bothLikeness',
  // From all of the subject's papers: the cosine with their sum, and their share of each of the query's terms.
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
  // Cosines with the centroid of those papers and with the subject's names. A gap is the distance to the best
  // candidate.
  'centroid',
  'centroidGap',
  'encoded',
  'encodedGap',
  'titleEncoded',
  'inTable',
  'titleInTable',
  'profileShare',
  // How well the subject's best name matches the paper: see `NameMatch`.
  'nameRarity',
  'isSynonym',
  'inText',
  'inTitle',
  'partsInText',
  'partsInTitle',
  'qualifierInText',
  'occurrences',
  'firstPlace',
  // How many papers contain that name, the share of them that have the subject, and that share for titles.
  'namePapers',
  'namePrecision',
  'titleNamePrecision',
] as const;

/** Signals that compare a finalist with the others, which are weighted by their first-guess probabilities. */
const OF_FINALIST = [
  'firstGuess',
  'rank',
  'lead',
  'expectedSubjects',
  // The share of a leader's papers that also have this subject (summed, and the maximum), and the reverse share.
  'givenOthers',
  'givenOther',
  'impliesOther',
  // The cosine of its names with the names of the higher-ranked leaders, and of all the leaders.
  'likeBetter',
  'likeOthers',
  // Whether its name is part of a leader's or the reverse, and whether a leader is a narrower or broader subject.
  'insideName',
  'aroundName',
  'hasNarrower',
  'hasBroader',
] as const;

const ALL = [...OF_CANDIDATE, ...OF_FINALIST] as const;

/** How many signals a row has. */
export const SIGNAL_COUNT = ALL.length;
/** The position of each signal in a row. */
export const SIGNAL = Object.fromEntries(ALL.map((name, at) => [name, at])) as Record<(typeof ALL)[number], number>;

/** Some subjects, with a row of signals for each. */
export interface SubjectCandidates {
  subjects: Int32Array;
  signals: Float32Array;
}

export function signalsAt({ signals }: Pick<SubjectCandidates, 'signals'>, row: number): Float32Array {
  return signals.subarray(row * SIGNAL_COUNT, (row + 1) * SIGNAL_COUNT);
}

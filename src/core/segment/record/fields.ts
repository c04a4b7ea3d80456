import type { Chooser, ValueCandidate } from '../../learn/scoring/chooser.js';

export const PUBLICATION_FIELDS = ['venue', 'year', 'volume', 'issue', 'pages'] as const;
export type PublicationField = (typeof PUBLICATION_FIELDS)[number];

/**
 * Each of these fields has a chooser, trained on the labellers' output for publishers that the labellers had not seen.
 */
export const CHOSEN_FIELDS = ['title', 'authors', 'abstract', 'references', 'doi', ...PUBLICATION_FIELDS] as const;
export type ChosenField = (typeof CHOSEN_FIELDS)[number];
export type Choosers = Record<ChosenField, Chooser>;

export type FieldCandidates = Partial<Record<ChosenField, ValueCandidate[]>>;

// Fills in a paper's record: the chosen values, the confidence in each, and a warning about each doubtful value.

import { rankValueCandidates, type ScoredValue } from '../../learn/scoring/chooser.js';
import type { Paper, Warning } from '../../paper/paper.js';
import { type Confidence, emptyConfidence } from '../../paper/record.js';
import { CHOSEN_FIELDS, type Choosers, type ChosenField, type FieldCandidates, PUBLICATION_FIELDS } from './fields.js';
import { DOI_FEATURES } from './identifiers.js';
import { PUBLICATION_FEATURES, spellsOut } from './publication.js';
import { STRETCH_FEATURES } from './stretches.js';

/** The fields that make up a citation of the paper. */
const CITED = ['title', 'authors', 'year', 'venue', 'volume', 'pages', 'doi'] as const;
/** A record is doubtful if the probability that all the `CITED` fields are right is below this. */
const TRUSTED = 0.7;

function isPublicationField(field: ChosenField): boolean {
  return (PUBLICATION_FIELDS as readonly string[]).includes(field);
}

export function chooserFeatures(field: ChosenField): readonly string[] {
  return (field === 'doi' ? DOI_FEATURES : isPublicationField(field) ? PUBLICATION_FEATURES : STRETCH_FEATURES).names;
}

/**
 * The best candidate for a field. Undefined if there is none, or if the field may be null and the best candidate is
 * more likely wrong than right.
 */
export function choose(field: ChosenField, candidates: FieldCandidates, choosers: Choosers): ScoredValue | undefined {
  const all = rankValueCandidates(choosers[field], candidates[field]);
  if (field !== 'doi' && !isPublicationField(field)) return all[0];
  const [best, ...others] = all.filter(({ chance }) => chance >= 0.5);
  // If a venue is printed both abbreviated and in full, give the full name.
  const inFull =
    field === 'venue'
      ? others.find(({ value }) => value.length > best.value.length && spellsOut(value, best.value))
      : undefined;
  return inFull ? { ...best, value: inFull.value } : best;
}

/** Warns about the least certain fields: as many as must be set aside for the others together to reach `TRUSTED`. */
function doubtsAbout({ title, authors }: Paper, confidence: Confidence): Warning[] {
  const chances = { ...confidence, ...(title === null && { title: 0 }), ...(authors.length === 0 && { authors: 0 }) };
  let allRight = 1;
  const doubted = CITED.toSorted((a, b) => (chances[b] ?? 1) - (chances[a] ?? 1)).filter((field) => {
    allRight *= chances[field] ?? 1;
    return allRight < TRUSTED;
  });
  return CITED.filter((field) => doubted.includes(field)).map((field) => {
    const chance = confidence[field];
    const why = chance === null ? 'none was found' : `its chance of being right is ${Math.round(100 * chance)}%`;
    return { code: 'doubtful_record', message: `Check "${field}": ${why}.` };
  });
}

/** Only a document that was typeset is given a confidence, since that was calibrated on PDFs. */
export function withRecord(paper: Paper, candidates: FieldCandidates, choosers: Choosers, isTypeset: boolean): Paper {
  const chosen = new Map(CHOSEN_FIELDS.map((field) => [field, choose(field, candidates, choosers)]));
  const [venue, year, volume, issue, pages] = PUBLICATION_FIELDS.map((field) => chosen.get(field)?.value ?? null);
  const whole: Paper = {
    ...paper,
    identifiers: { ...paper.identifiers, doi: chosen.get('doi')?.value ?? null },
    publication: { venue, year: year === null ? null : Number(year), volume, issue, pages },
  };
  if (!isTypeset) return whole;
  const confidence = emptyConfidence();
  for (const field of Object.keys(confidence) as (keyof Confidence)[]) {
    const chance = chosen.get(field)?.chance;
    confidence[field] = chance === undefined ? null : Math.round(1000 * chance) / 1000;
  }
  return { ...whole, confidence, warnings: [...paper.warnings, ...doubtsAbout(paper, confidence)] };
}

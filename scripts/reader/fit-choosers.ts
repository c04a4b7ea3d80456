// Trains the choosers, which pick the record's values, on the labellers' output for documents that they were not
// trained on.
import {
  type BoostedTrees,
  type BoostingExample,
  boostedLogOdds,
  fitBoostedTrees,
  type TreeOptions,
} from '#src/core/learn/learners/boosted-trees.js';
import { fitCalibration } from '#src/core/learn/scoring/calibration.js';
import type { Chooser } from '#src/core/learn/scoring/chooser.js';
import type { Choosers } from '#src/core/segment/record/fields.js';
import { CHOSEN_FIELDS, type ChosenField } from '#src/core/segment/record/fields.js';
import { spellsOut } from '#src/core/segment/record/publication.js';
import { chooserFeatures } from '#src/core/segment/record/record.js';
import type { PaperDraft } from '#src/core/segment/segment.js';
import { fnv1aHash } from '#src/core/text/hash.js';
import type { GoldDocument } from './documents.js';
import { createWeigher } from './fit.js';
import type { Gold } from './gold.js';
import { IS_RIGHT } from './marking.js';
import { mayNameVenue } from './teach-words.js';

const TREES: TreeOptions = { trees: 200, depth: 3, step: 0.06, penalty: 5 };
/** Made-up papers weigh less, because they show the rare cases but not how often those happen. */
const MADE_UP_WEIGHT = 0.5;
const CALIBRATION_FOLDS = 4;

type MarkedCandidate = Omit<BoostingExample, 'weight'>;

/** A document's candidates at each depth of reading, marked right or wrong where the gold can tell. */
export interface MarkedDraft {
  group: string;
  isReal: boolean;
  candidates: Record<ChosenField, MarkedCandidate[][]>;
}

/** Whether a value may be a correct name of the venue that the gold lacks, such as an acronym or a newer name. */
function mayBeOtherName(value: string, { venue = '' }: Gold, record: Gold | undefined): boolean {
  return spellsOut(venue, value) || (record !== undefined && !record.venue && mayNameVenue(value));
}

/** Marks the candidates of one document's drafts, which are ordered with the deepest last. */
export function markedDraft({ group, gold, record }: GoldDocument, drafts: readonly PaperDraft[]): MarkedDraft {
  const marked = (field: ChosenField): MarkedCandidate[][] =>
    drafts.map(({ paper, candidates }) =>
      (candidates[field] ?? []).flatMap(({ value, features }) => {
        const wanted = IS_RIGHT[field](value, paper, gold);
        return wanted === undefined || (!wanted && field === 'venue' && mayBeOtherName(value, gold, record))
          ? []
          : { signals: features, wanted };
      }),
    );
  const candidates = Object.fromEntries(
    CHOSEN_FIELDS.map((field) => [field, marked(field)]),
  ) as MarkedDraft['candidates'];
  return { group, isReal: record !== undefined, candidates };
}

function fitTrees(field: ChosenField, drafts: readonly MarkedDraft[]): BoostedTrees {
  const groupWeight = createWeigher(drafts);
  const cases = drafts.flatMap(({ group, isReal, candidates }) =>
    candidates[field].flat().map((it) => ({ ...it, weight: groupWeight(group) * (isReal ? 1 : MADE_UP_WEIGHT) })),
  );
  return fitBoostedTrees(cases, TREES);
}

/**
 * The calibration curve is fitted to each real paper's best candidate, as scored by trees not trained on the paper's
 * group.
 */
function fitChooser(field: ChosenField, drafts: readonly MarkedDraft[]): Chooser {
  const calibrationFold = ({ group }: MarkedDraft): number => (fnv1aHash(group) >>> 4) % CALIBRATION_FOLDS;
  const heldOut = Array.from({ length: CALIBRATION_FOLDS }, (_, fold) => {
    const trees = fitTrees(
      field,
      drafts.filter((draft) => calibrationFold(draft) !== fold),
    );
    return drafts
      .filter((draft) => draft.isReal && calibrationFold(draft) === fold)
      .flatMap(({ candidates }) =>
        (candidates[field].at(-1) ?? [])
          .map(({ signals, wanted }) => ({
            scores: Float64Array.of(boostedLogOdds(trees, signals)),
            labels: wanted ? [0] : [],
          }))
          .sort((a, b) => b.scores[0] - a.scores[0])
          .slice(0, 1),
      );
  });
  return { ...fitTrees(field, drafts), curve: fitCalibration(heldOut.flat())[0], features: chooserFeatures(field) };
}

export function fitChoosers(drafts: readonly MarkedDraft[]): Choosers {
  return Object.fromEntries(CHOSEN_FIELDS.map((field) => [field, fitChooser(field, drafts)])) as Choosers;
}

import { PapersiftError } from '../../core/paper/errors.js';
import type { Warning } from '../../core/paper/paper.js';
import type { Fields } from '../../core/records/fields.js';
import { createSchemeSpellings, fitToScheme } from '../../core/records/scheme.js';
import { UnknownLabels } from '../../core/records/unknown-labels.js';
import type { Stores } from '../jobs/version-history.js';
import { correctModel } from './correct.js';
import type { Reviewer } from './reviewer.js';

/**
 * Stores corrections whose labels may be out of date, as those from Annif's route may be. Labels that neither the model
 * nor its vocabulary has are dropped, and so are papers that are left with no label. Returns warnings about dropped
 * labels.
 */
export async function teachModel(
  stores: Stores,
  reviewer: Reviewer,
  model: string,
  papers: readonly { fields: Fields; labels: string[] }[],
): Promise<Warning[]> {
  const { corpora, models } = stores;
  const active = models.version(model);
  const [root] = models.steps(model, active.version);
  const scheme = corpora.scheme(model) ??
    (root && corpora.scheme(root.corpus)) ?? { labels: models.wholeCard(active).labels };
  const [spellings, unknown] = [createSchemeSpellings(scheme), new UnknownLabels()];
  const corrections = papers
    .map(({ fields, labels }) => ({ fields, verdict: { labels: fitToScheme(scheme, spellings.of(labels), unknown) } }))
    .filter(({ verdict }) => verdict.labels.length > 0);
  const warnings = unknown.warnings('They are left out.');
  if (corrections.length === 0 && warnings.length > 0)
    throw new PapersiftError('invalid_request', `No document has a subject of "${model}". ${warnings[0].message}`);
  await correctModel(stores, reviewer, model, corrections);
  return warnings;
}

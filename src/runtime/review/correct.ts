// A person's correction of a model's answer: a decision on the paper, wherever the model's corpora have it.
import { type Static, Type } from '@sinclair/typebox';
import { hasText } from '../../core/input/fields.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { nullable } from '../../core/paper/schema.js';
import type { Fields } from '../../core/records/fields.js';
import { findPaper } from '../../core/records/identity.js';
import { firstFreeId, statedIdOf, withoutOtherId } from '../../core/records/ids.js';
import { createVerdictCheck, type Verdict } from '../corpora/decide.js';
import type { Stores } from '../jobs/version-history.js';
import type { CorpusStore } from '../store/corpora.js';
import { type NewDecision, StoredDecision } from '../store/decisions.js';
import type { Reviewer } from './reviewer.js';

export const CorrectionAnswer = Type.Object({
  decisions: Type.Array(Type.Object({ corpus: Type.String(), ...StoredDecision.properties }), {
    description: "One for each copy of the paper in the model's corpora.",
  }),
  importId: nullable(
    Type.Integer(),
    "Where no corpus had the paper: the import that added it to the corpus of the model's name.",
  ),
});
export type CorrectionAnswer = Static<typeof CorrectionAnswer>;

async function addWithDecision(
  corpora: CorpusStore,
  corpus: string,
  fields: Fields,
  decision: Omit<NewDecision, 'id'>,
): Promise<CorrectionAnswer> {
  const decisions: CorrectionAnswer['decisions'] = [];
  const { importId } = await corpora.change({ corpus }, async (staged) => {
    let id = '';
    await staged.each([fields], () => {
      // The same correction may have come twice at once. A paper that only shares its id is not written over.
      const { id: _, ...content } = fields;
      const paper =
        findPaper(staged, { fields: content, standsAlone: true }) ??
        staged.add(
          firstFreeId(fields, (it) => !staged.withId(it)),
          fields,
        );
      id = paper.id;
      staged.edit(paper, { kind: 'text', fields: withoutOtherId(fields, id), labels: null });
    });
    const alongside = (): void => {
      for (const stored of corpora.decisions(corpus).insert([{ ...decision, id }]))
        decisions.push({ corpus, ...stored });
    };
    return { report: {}, summary: { command: 'correction', added: 1 }, alongside };
  });
  return { decisions, importId };
}

/** Stores all of the correction or none of it. A paper that is only an id must be in one of the corpora. */
export async function correctModel(
  { corpora, models }: Stores,
  reviewer: Reviewer,
  model: string,
  fields: Fields,
  verdict: Verdict,
): Promise<CorrectionAnswer> {
  const { version, card } = models.version(model, models.find(model).version);
  const knownLabels = card.labels.map(({ label }) => label);
  const checked = (corpus: string): Omit<NewDecision, 'id'> =>
    createVerdictCheck(corpora, corpus, knownLabels)(verdict, 'The correction');
  const learnedFrom = new Set([...models.steps(model, version).map(({ corpus }) => corpus), model]);
  const forNewPaper = checked(model);
  const decisions: (NewDecision & { corpus: string })[] = [];
  for (const corpus of [...learnedFrom].filter((name) => corpora.hasPapers(name))) {
    const ids = hasText(fields)
      ? await reviewer.ask('copies', corpus, { fields })
      : [corpora.papers(corpus).named(statedIdOf(fields) ?? '')?.id ?? []].flat();
    if (ids.length === 0) continue;
    const decision = checked(corpus);
    for (const id of ids) decisions.push({ ...decision, corpus, id });
    // The same id in another corpus may be another paper.
    if (!hasText(fields)) break;
  }
  if (decisions.length > 0) {
    const stored = await corpora.decideInEach(decisions);
    return { decisions: stored.map((decision, at) => ({ corpus: decisions[at].corpus, ...decision })), importId: null };
  }
  if (hasText(fields)) return addWithDecision(corpora, model, fields, forNewPaper);
  throw new PapersiftError(
    'empty_document',
    `The paper has no text, and no corpus of "${model}" has a paper with its id. Send its title and abstract.`,
  );
}

// Stores a person's correction of a model's answer, as a decision on each copy of the paper in the model's corpora.
import { type Static, Type } from '@sinclair/typebox';
import { hasText } from '../../core/input/fields.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { nullable } from '../../core/paper/schema.js';
import type { Fields } from '../../core/records/fields.js';
import { findPaper } from '../../core/records/identity.js';
import { firstFreeId, readStatedId, withoutOtherId } from '../../core/records/ids.js';
import { createDecisionCheck, type DecisionInput } from '../corpora/decide.js';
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
    "If no corpus had the paper, the import that added it to the corpus of the model's name. Otherwise null.",
  ),
});
export type CorrectionAnswer = Static<typeof CorrectionAnswer>;

export interface PaperCorrection {
  fields: Fields;
  verdict: DecisionInput;
}

type CorpusDecision = NewDecision & { corpus: string };

/** Adds papers to a corpus with their decisions. The decisions in `others` are stored in the same transaction. */
async function addWithDecisions(
  corpora: CorpusStore,
  corpus: string,
  papers: readonly { fields: Fields; decision: Omit<NewDecision, 'id'> }[],
  others: readonly CorpusDecision[],
): Promise<CorrectionAnswer> {
  const decisions: CorrectionAnswer['decisions'] = [];
  const { importId } = await corpora.change({ corpus }, async (staged) => {
    const added: CorpusDecision[] = [];
    await staged.each(papers, ({ fields, decision }) => {
      // A concurrent request may just have added the same paper, so look for it. Search without the id, so that a
      // different paper with the same id is not overwritten.
      const { id: _, ...content } = fields;
      const paper =
        findPaper(staged, { fields: content, standsAlone: true }) ??
        staged.add(
          firstFreeId(fields, (it) => !staged.withId(it)),
          fields,
        );
      staged.edit(paper, { kind: 'text', fields: withoutOtherId(fields, paper.id), labels: null });
      added.push({ ...decision, corpus, id: paper.id });
    });
    const alongside = (): void => {
      for (const decision of [...others, ...added])
        for (const stored of corpora.decisions(decision.corpus).insert([decision]))
          decisions.push({ corpus: decision.corpus, ...stored });
    };
    return { report: {}, summary: { command: 'correction', added: papers.length }, alongside };
  });
  return { decisions, importId };
}

/** Stores all the corrections or none. A paper that is given only by its id must be in one of the model's corpora. */
export async function correctModel(
  { corpora, models }: Stores,
  reviewer: Reviewer,
  model: string,
  corrections: readonly PaperCorrection[],
): Promise<CorrectionAnswer> {
  const active = models.version(model);
  const knownLabels = models.wholeCard(active).labels.map(({ label }) => label);
  const checkerFor = (corpus: string): ((verdict: DecisionInput) => Omit<NewDecision, 'id'>) => {
    const check = createDecisionCheck(corpora, corpus, knownLabels);
    return (verdict) => check(verdict, 'The correction');
  };
  const forNewPaper = checkerFor(model);
  const asNew = corrections.map(({ fields, verdict }) => ({ fields, decision: forNewPaper(verdict) }));
  const learnedFrom = new Set([...models.steps(model, active.version).map(({ corpus }) => corpus), model]);
  const [decisions, found] = [[] as CorpusDecision[], new Set<PaperCorrection>()];
  const withText = corrections.filter(({ fields }) => hasText(fields));
  for (const corpus of [...learnedFrom].filter((name) => corpora.hasPapers(name))) {
    const copies =
      withText.length > 0 ? await reviewer.ask('copies', corpus, { papers: withText.map(({ fields }) => fields) }) : [];
    const checked = checkerFor(corpus);
    for (const correction of corrections) {
      // The same id in another corpus may be another paper, so an id is matched only in the first corpus that has it.
      const byId = (): string[] =>
        found.has(correction)
          ? []
          : [corpora.papers(corpus).named(readStatedId(correction.fields) ?? '')?.id ?? []].flat();
      for (const id of copies[withText.indexOf(correction)] ?? byId()) {
        decisions.push({ ...checked(correction.verdict), corpus, id });
        found.add(correction);
      }
    }
  }
  const newPapers = asNew.filter((_, at) => !found.has(corrections[at]));
  if (newPapers.some(({ fields }) => !hasText(fields)))
    throw new PapersiftError(
      'empty_document',
      `The paper has no text, and no corpus of "${model}" has a paper with its id. Send its title and abstract.`,
    );
  if (newPapers.length > 0) return addWithDecisions(corpora, model, newPapers, decisions);
  const stored = await corpora.decideInEach(decisions);
  return { decisions: stored.map((decision, at) => ({ corpus: decisions[at].corpus, ...decision })), importId: null };
}

// Sets a corpus's scheme from a list that a person has typed.
import { PapersiftError } from '../../core/paper/errors.js';
import { checker } from '../../core/paper/schema.js';
import { asKnownLabels, parseLabelList } from '../../core/records/label-list.js';
import { FIXED_SCHEMES, Scheme, schemeProblem } from '../../core/records/scheme.js';
import type { CorpusStore } from '../store/corpora.js';

const checkScheme = checker(Scheme, { subject: 'the list of labels' });

function refusal(detail: string): PapersiftError {
  return new PapersiftError('invalid_request', detail, { option: 'labels' });
}

/** Throws, and changes nothing, if the corpus does not exist or its papers have a label that is not in the list. */
export async function nameLabels(corpora: CorpusStore, corpus: string, list: string): Promise<void> {
  if (FIXED_SCHEMES.has(corpus)) throw refusal(`The labels of "${corpus}" are fixed. Train under another name.`);
  const [used, earlier] = [Object.keys(corpora.summary(corpus).labelCounts), corpora.scheme(corpus)];
  const labels = asKnownLabels(parseLabelList(list), [...used.map((label) => ({ label })), ...(earlier?.labels ?? [])]);
  if (labels.length < 2) throw refusal('Name at least two labels, with a semicolon between them.');
  const scheme = checkScheme({ ...earlier, labels });
  const problem = schemeProblem(scheme, [], used);
  if (problem) throw refusal(`Some papers have a label that the list lacks. ${problem}`);
  if (JSON.stringify(scheme) !== JSON.stringify(earlier)) await corpora.setScheme(corpus, scheme);
}

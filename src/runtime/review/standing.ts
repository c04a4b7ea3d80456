// Works out which of a corpus's papers have been read, and which of them count as evidence for the stopping test.
import type { Labelling } from '../../core/records/labelling.js';
import type { LoadedCorpus } from './loaded-corpus.js';

/** The papers by their status. Duplicates appear only once, as the row of one copy. */
export interface ReadingStatus {
  /** Papers that were imported with their answer, whether or not a person has confirmed it. */
  imported: number[];
  /** Papers that were read in this review, in the order that the stopping test uses. */
  decided: number[];
  unread: number[];
}

type LabelAnswer = 'yes' | 'no' | undefined;

/**
 * Whether a paper has the label, or any label if none is given. Undefined if unknown. Having other labels counts as
 * "no", unless they are only the keywords from the paper's file.
 */
function checkLabel({ labels, not }: Labelling, areKeywords: boolean, label: string | undefined): LabelAnswer {
  if (label === undefined) return labels.length > 0 ? 'yes' : undefined;
  if (labels.includes(label)) return 'yes';
  return not.includes(label) || (labels.length > 0 && !areKeywords) ? 'no' : undefined;
}

/**
 * Divides the papers into imported, decided and unread. A paper is read once any of its copies is. Decisions are
 * ordered by request, and within a request the "yes" answers come last, which is least favourable to stopping. A "yes"
 * is dated from when the answer became "yes", and a "no" from the paper's first answer, so that resending old
 * rejections adds no evidence.
 */
export function partitionByStatus(corpus: LoadedCorpus, label?: string): ReadingStatus {
  const { firstCopies, isTitleAlone } = corpus.survey;
  const importedAnswers = corpus.keys.map((paper) => checkLabel(paper, paper.areKeywords, label));
  const readings = new Map<number, { answer: LabelAnswer; request: number }>();
  const relabelled = new Set<number>();
  corpus.replay(undefined, ({ row, request, labels }, _, after) => {
    if (labels) relabelled.add(row);
    const [answer, earlier] = [
      checkLabel(after, corpus.keys[row].areKeywords && !relabelled.has(row), label),
      readings.get(row),
    ];
    const isAsBefore = earlier?.answer !== undefined && (answer === 'no' || answer === earlier.answer);
    readings.set(row, { answer, request: isAsBefore ? earlier.request : request });
  });
  const answerAt = (row: number): LabelAnswer => (readings.get(row) ?? { answer: importedAnswers[row] }).answer;

  const isTaken = new Int32Array(firstCopies.length);
  const take = (rows: readonly number[], isWanted: (row: number) => boolean): number[] =>
    rows.filter((row) => isWanted(row) && !isTaken[firstCopies[row]]++);
  const all = [...corpus.keys.keys()];
  const importedAs = (answer: LabelAnswer): Set<number> =>
    new Set(all.filter((row) => importedAnswers[row] === answer).map((row) => firstCopies[row]));
  const [importedYes, importedNo] = [importedAs('yes'), importedAs('no')];
  const requestNumber = (row: number): number => readings.get(row)?.request ?? 0;
  const inOrder = [...readings.keys()].sort((a, b) => requestNumber(a) - requestNumber(b));
  const read = [...take(inOrder, (row) => answerAt(row) === 'yes'), ...take(inOrder, (row) => answerAt(row) === 'no')];
  // Confirming an imported answer is not a draw from the unread papers, so it is not evidence. Changing an imported
  // "no" to "yes" is evidence, since it shows that some papers were missed.
  const isEvidence = (row: number): boolean =>
    !importedYes.has(firstCopies[row]) && (answerAt(row) === 'yes' || !importedNo.has(firstCopies[row]));
  return {
    decided: read
      .filter(isEvidence)
      .sort(
        (a, b) => requestNumber(a) - requestNumber(b) || Number(answerAt(a) === 'yes') - Number(answerAt(b) === 'yes'),
      ),
    imported: [
      ...take(all, (row) => answerAt(row) === 'yes'),
      ...take(all, (row) => answerAt(row) === 'no'),
      ...read.filter((row) => !isEvidence(row)),
    ],
    // Among unread duplicates, prefer a copy that has an abstract.
    unread: [...take(all, (row) => !isTitleAlone[row]), ...take(all, () => true)],
  };
}

// Which of a corpus's papers have been read, and which of those readings are evidence that a review may stop.
import type { Labelling } from '../../core/records/labelling.js';
import type { LoadedCorpus } from './loaded-corpus.js';

/** Each paper once, as the row of one of its copies. */
export interface Standing {
  /** Those that came with their answer, whether or not a person has confirmed it. */
  imported: number[];
  /** Those that were read here, in the order that counts for stopping. */
  decided: number[];
  unread: number[];
}

type Answer = 'yes' | 'no' | undefined;

/**
 * Whether a paper has the label, or with no label whether it has any. A paper that has other labels does not have this
 * one, unless they are only the keywords that its file came with.
 */
function answerOf({ labels, not }: Labelling, areKeywords: boolean, label: string | undefined): Answer {
  if (label === undefined) return labels.length > 0 ? 'yes' : undefined;
  if (labels.includes(label)) return 'yes';
  return not.includes(label) || (labels.length > 0 && !areKeywords) ? 'no' : undefined;
}

/**
 * A paper has been read once any of its copies has. Requests count in the order of their arrival, and within one the
 * finds come last, which is least favourable to stopping. A find counts from when it became one, and a rejection from
 * when it was first made, so that sending old rejections again shows nothing.
 */
export function standingOf(corpus: LoadedCorpus, label?: string): Standing {
  const { firstCopies, isTitleAlone } = corpus.survey;
  const came = corpus.keys.map((paper) => answerOf(paper, paper.areKeywords, label));
  const readings = new Map<number, { answer: Answer; request: number }>();
  const relabelled = new Set<number>();
  corpus.replay(undefined, ({ row, request, labels }, _, after) => {
    if (labels) relabelled.add(row);
    const [answer, earlier] = [
      answerOf(after, corpus.keys[row].areKeywords && !relabelled.has(row), label),
      readings.get(row),
    ];
    const isAsBefore = earlier?.answer !== undefined && (answer === 'no' || answer === earlier.answer);
    readings.set(row, { answer, request: isAsBefore ? earlier.request : request });
  });
  const answerAt = (row: number): Answer => (readings.get(row) ?? { answer: came[row] }).answer;

  const isTaken = new Int32Array(firstCopies.length);
  const take = (rows: readonly number[], isWanted: (row: number) => boolean): number[] =>
    rows.filter((row) => isWanted(row) && !isTaken[firstCopies[row]]++);
  const all = [...corpus.keys.keys()];
  const cameAs = (answer: Answer): Set<number> =>
    new Set(all.filter((row) => came[row] === answer).map((row) => firstCopies[row]));
  const [cameFound, cameRejected] = [cameAs('yes'), cameAs('no')];
  const requestOf = (row: number): number => readings.get(row)?.request ?? 0;
  const inOrder = [...readings.keys()].sort((a, b) => requestOf(a) - requestOf(b));
  const read = [...take(inOrder, (row) => answerAt(row) === 'yes'), ...take(inOrder, (row) => answerAt(row) === 'no')];
  // Confirming an imported answer is no draw from the unread papers. Overturning a no shows that some were missed.
  const isEvidence = (row: number): boolean =>
    !cameFound.has(firstCopies[row]) && (answerAt(row) === 'yes' || !cameRejected.has(firstCopies[row]));
  return {
    decided: read
      .filter(isEvidence)
      .sort((a, b) => requestOf(a) - requestOf(b) || Number(answerAt(a) === 'yes') - Number(answerAt(b) === 'yes')),
    imported: [
      ...take(all, (row) => answerAt(row) === 'yes'),
      ...take(all, (row) => answerAt(row) === 'no'),
      ...read.filter((row) => !isEvidence(row)),
    ],
    // Of the unread copies, one with an abstract is offered.
    unread: [...take(all, (row) => !isTitleAlone[row]), ...take(all, () => true)],
  };
}

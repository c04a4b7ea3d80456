// The entry of a thread that helps a training process with its fits.
import { workerData } from 'node:worker_threads';
import { WordLists } from '../../core/features/word-lists.js';
import { runFit } from '../../core/learn/training/fits.js';
import { type HelperData, type HelperMessage, untaken } from './fit-threads.js';

const { task, words, port, ...board } = workerData as HelperData;
const own = { ...task, words: new WordLists(task.features, words) };

for (const index of untaken(board)) {
  try {
    const result = runFit(own, board.fits[index], (share) => Atomics.store(board.done, index, 1000 * share));
    port.postMessage([index, result] satisfies HelperMessage);
  } catch {
    port.postMessage([index] satisfies HelperMessage);
  }
}

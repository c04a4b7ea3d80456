// The entry of a process that answers long texts and large batches.
import { mapModels, type Version } from '../../core/analyze/question.js';
import { serveTasks } from '../processes/child.js';
import type { AnalystTask } from './dispatcher.js';
import { doWork } from './text-work.js';

serveTasks(({ work, question }: AnalystTask, { shared }) =>
  doWork(work, question && mapModels(question, (key) => shared.get(key) as Version)),
);

// The entry of a process that answers long texts and large batches.
import { mapModels, type Version } from '../analyze/question.js';
import { serveTasks } from '../pool/child.js';
import type { AnalystTask } from './answerer.js';
import { doWork } from './work.js';

serveTasks(({ work, question }: AnalystTask, { shared }) =>
  doWork(work, question && mapModels(question, (key) => shared.get(key) as Version)),
);

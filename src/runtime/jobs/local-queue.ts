import { mapModels } from '../../core/analyze/question.js';
import type { Dispatcher } from '../dispatch/dispatcher.js';
import type { Registry } from '../registry/registry.js';
import { answerTask, type TaskQueue } from './bulk-task.js';

/** Runs tasks on this machine, straight from the database. */
export function localQueue(dispatcher: Dispatcher, registry: Registry, window: number): TaskQueue {
  return {
    window,
    checkReady: async (): Promise<void> => {},
    run: ({ plan: { question, ocr, ocrLanguage } }, task, signal) =>
      answerTask(
        dispatcher,
        task,
        mapModels(question, (key) => registry.load(key)),
        { ocr, ocrLanguage, signal },
      ),
    forget: async (): Promise<void> => {},
    close: async (): Promise<void> => {},
  };
}

// The table of all operations that a child process can run. A module is imported only by a process that runs one of its
// operations.
import type { TaskContext } from './processes/protocol.js';

const MODULES = {
  pdf: () => import('./readers/reader-task.js'),
  workbook: () => import('./corpora/formats/workbook.js'),
  modelCheck: () => import('./jobs/check-model.js'),
  text: () => import('./dispatch/text-work.js'),
  survey: () => import('./corpora/survey-task.js'),
  review: () => import('./review/review-task.js'),
  training: () => import('./jobs/trainer-task.js'),
};

type Modules = { [Module in keyof typeof MODULES]: Awaited<ReturnType<(typeof MODULES)[Module]>> };

/** A module and a function that it exports, as in `pdf.read`. */
export type OperationName = {
  [Module in keyof Modules]: `${Module}.${keyof Modules[Module] & string}`;
}[keyof Modules];

type Operation<Name> = Name extends `${infer Module extends keyof Modules}.${infer Export}`
  ? Modules[Module][Export & keyof Modules[Module]]
  : never;

export type InputOf<Name> = Operation<Name> extends (input: infer Input, context: never) => unknown ? Input : never;
export type OutputOf<Name> = Operation<Name> extends (...args: never) => infer Output ? Awaited<Output> : never;

type OperationFunction = (input: unknown, context?: TaskContext) => never;

/** Caches the operations, since calling `import()` again would take a tenth of a verdict's time. */
const imported = new Map<OperationName, OperationFunction>();

/** Runs an operation in this process. */
export async function runHere<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  context?: TaskContext,
): Promise<OutputOf<Name>> {
  if (!imported.has(name)) {
    const [module, operation] = name.split('.') as [keyof Modules, string];
    imported.set(name, Reflect.get(await MODULES[module](), operation));
  }
  return (imported.get(name) as OperationFunction)(input, context);
}

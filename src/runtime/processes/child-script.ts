import { builtPath } from '../package-files.js';
import { serveTasks, type TaskHandler } from './child.js';

/** A module that a `ProcessPool` runs as its children. The handler's type gives the pool those of its tasks and results. */
export interface ChildScript<Task, Result> {
  path: string;
  load(): Promise<TaskHandler<Task, Result>>;
}

/**
 * Takes the `import.meta.url` of the calling module. The parent imports that module for its path, so the compiler checks
 * it. Only a child calls `load`, which should import whatever is large.
 */
export function childScript<Task, Result>(
  url: string,
  load: () => Promise<TaskHandler<Task, Result>>,
): ChildScript<Task, Result> {
  const path = builtPath(url);
  if (process.send && process.argv[1] === path) void load().then(serveTasks);
  return { path, load };
}

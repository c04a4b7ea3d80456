// What the `corpus` commands share.
import type { Command } from 'commander';
import type { SurveyedCorpus } from '../runtime/corpora/survey.js';
import type { Service } from '../runtime/service.js';
import { addSettings, withService } from './options.js';
import { printReport, showProgress } from './terminal.js';

/** A command's report, as JSON and as lines of text. */
export type CommandReport = [report: object, lines: string[]];

export interface CommandContext<Flags> {
  flags: Flags;
  /** The arguments after the corpus. */
  args: string[];
  service: Service;
}

/** Adds the flags that all `corpus` commands share, and an action that runs `work` and prints its report. */
export function addCorpusAction<Flags>(
  command: Command,
  work: (target: SurveyedCorpus, context: CommandContext<Flags>) => Promise<CommandReport>,
): void {
  addSettings(command.option('--json', 'print JSON'), ['dataDir', 'workers']).action(() => {
    const flags = command.opts<Flags & { json?: boolean; dryRun?: boolean }>();
    const [corpus, ...args] = command.args;
    return withService(flags, { createDataDir: false }, async (service) => {
      const { corpora } = service;
      const snapshot = corpora.snapshot();
      const target = {
        corpora,
        snapshot: snapshot.corpora,
        corpus,
        dryRun: flags.dryRun,
        status: showProgress,
        workers: service.dispatcher.workers,
      };
      const [report, lines] = await work(target, { flags, args, service }).finally(() => {
        showProgress('');
        snapshot.close();
      });
      await printReport(report, flags, lines);
    });
  });
}

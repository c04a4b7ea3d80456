import type { Command } from 'commander';
import { PapersiftError } from '../core/paper/errors.js';
import { Dispatcher } from '../runtime/dispatch/dispatcher.js';
import { runHere } from '../runtime/operations.js';
import { createLog } from './log.js';
import { addSettings, settingsFromFlags } from './options.js';
import { untilSignal } from './terminal.js';

export function addWorker(program: Command): void {
  const command = program.command('worker').description('work on the bulk jobs of servers that use the same Redis');
  addSettings(command, ['redis', 'workers', 'pdfTimeout', 'pdfMemoryMb', 'logLevel']).action(async (flags: object) => {
    const settings = settingsFromFlags(flags);
    if (!settings.redis)
      throw new PapersiftError(
        'invalid_request',
        'A worker needs Redis. Name it, as in --redis redis://127.0.0.1:6379.',
      );
    const stopped = untilSignal();
    const log = createLog(settings.logLevel);
    const dispatcher = new Dispatcher(settings, runHere);
    const { startWorker } = await import('../runtime/jobs/redis-worker.js');
    const stop = startWorker(settings.redis, settings.workers, dispatcher, log);
    log.info({ signal: await stopped }, 'draining');
    await stop();
    await dispatcher.close();
  });
}

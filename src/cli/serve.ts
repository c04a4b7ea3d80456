import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { PapersiftError } from '../core/paper/errors.js';
import { buildApp } from '../http/app.js';
import { splitReference } from '../runtime/registry/registry.js';
import { parseCategories, type Service } from '../runtime/service.js';
import { loadAdminToken } from '../runtime/store/admin-token.js';
import { PATIENCE_MS } from '../runtime/store/database.js';
import { createLog } from './log.js';
import { addSettings, SETTING_NAMES, settingsFromFlags, withService } from './options.js';
import { untilSignal } from './terminal.js';

function resolveAdminToken({ settings, log }: Service): string {
  if (settings.adminToken) return settings.adminToken;
  const { token, file } = loadAdminToken(settings.dataDir);
  if (file) log.info({ file }, 'the admin token is in this file');
  else log.error('the disk is too full for an admin token, so the admin routes are closed until the next start');
  return token;
}

async function serve(service: Service, stopped: Promise<string>): Promise<void> {
  const { settings, log } = service;
  // By default V8 gives a small heap so little headroom that, under load, it marks the heap several times a second.
  setFlagsFromString('--heap-growing-percent=200');
  // If --categories names a model that does not exist, fail at startup and not on each request.
  for (const { model } of parseCategories(settings.categories)) service.models.find(...splitReference(model));
  const app = await buildApp(service, resolveAdminToken(service));
  await service.jobs.start();
  await app
    .listen({ port: settings.port, host: settings.host, listenTextResolver: (url) => `listening at ${url}` })
    .catch((error) => {
      if (error.code !== 'EADDRINUSE') throw error;
      throw new PapersiftError(
        'conflict',
        `Port ${settings.port} is in use. Stop what listens there, or choose another with --port.`,
      );
    });

  log.info({ signal: await stopped }, 'draining');
  // Wait long enough for a PDF that has just started. A batch that is still running then is aborted.
  const deadline = setTimeout(() => app.server.closeAllConnections(), 1000 * (settings.pdfTimeout + 5));
  await Promise.all([app.close(), service.jobs.stop()]);
  clearTimeout(deadline);
}

export function addServe(program: Command): void {
  addSettings(program.command('serve').description('run the HTTP service'), SETTING_NAMES).action(
    async (flags: object) => {
      const log = createLog(settingsFromFlags(flags).logLevel);
      const stopped = untilSignal();
      await withService(flags, { log, patienceMs: PATIENCE_MS.request }, (service) => serve(service, stopped));
      log.info('stopped');
    },
  );
}

// Whether the service is alive and ready, and how it drains when it closes.
import { Type } from '@sinclair/typebox';
import { PapersiftError } from '../core/paper/errors.js';
import type { App } from './route.js';

const Status = Type.Object({ status: Type.String() });

export function addLifecycle(app: App): void {
  let sweep: NodeJS.Timeout | undefined;
  app.addHook('preClose', async () => {
    // A keep-alive connection whose request ends during the drain would otherwise hold it up for a minute.
    sweep = setInterval(() => app.server.closeIdleConnections(), 100).unref();
  });
  app.addHook('onClose', async () => clearInterval(sweep));
  app.addHook('onRequest', (request, _reply, done) => {
    const isRefused = sweep && request.routeOptions.url !== '/health';
    done(isRefused ? new PapersiftError('not_ready', 'papersift is shutting down. Try again shortly.') : undefined);
  });

  app.get(
    '/health',
    {
      schema: {
        summary: 'Whether the process is alive',
        operationId: 'health',
        tags: ['service'],
        response: { 200: Status },
      },
    },
    () => ({ status: 'ok' }),
  );
  // The port opens only when all is ready, so only the hook above can make this fail.
  app.get(
    '/ready',
    {
      schema: {
        summary: 'Whether requests are taken',
        operationId: 'ready',
        tags: ['service'],
        response: { 200: Status },
      },
      config: { errors: ['not_ready'] },
    },
    () => ({ status: 'ready' }),
  );
}

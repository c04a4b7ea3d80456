// The health and readiness routes, and the draining of connections at shutdown.
import { Type } from '@sinclair/typebox';
import { PapersiftError } from '../core/paper/errors.js';
import type { App } from './route.js';

const Status = Type.Object({ status: Type.String() });

export function addLifecycle(app: App): void {
  let sweep: NodeJS.Timeout | undefined;
  app.addHook('preClose', async () => {
    // A keep-alive connection whose request ends during shutdown would otherwise delay the shutdown by a minute.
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
  // The port opens only when everything is ready, so only the shutdown hook above can make this route fail.
  app.get(
    '/ready',
    {
      schema: {
        summary: 'Whether the service accepts requests',
        operationId: 'ready',
        tags: ['service'],
        response: { 200: Status },
      },
      config: { errors: ['not_ready'] },
    },
    () => ({ status: 'ready' }),
  );
}

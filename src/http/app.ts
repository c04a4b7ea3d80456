import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import Fastify, { type FastifyBaseLogger, type FastifyRequest, LogController } from 'fastify';
import { PapersiftError } from '../paper/errors.js';
import type { Service } from '../service.js';
import { createTokenCheck, requireToken } from './auth.js';
import { addBulkRoutes } from './bulk-routes.js';
import { addCorpusRoutes, addDocumentRoutes } from './corpus-routes.js';
import { Intake } from './intake.js';
import { addJobRoutes } from './job-routes.js';
import { addLifecycle } from './lifecycle.js';
import { addMetrics } from './metrics.js';
import { addModelAdminRoutes, addModelRoutes } from './model-routes.js';
import { addOpenApi } from './openapi.js';
import { addPaperRoutes } from './paper-routes.js';
import { sendProblem } from './problems.js';
import type { App, TypeBoxProvider } from './route.js';
import { addValidation } from './validation.js';
import { addWebPage } from './web.js';

/** A proxy's own id is kept, so that its log and this one can be joined. */
function requestId({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,64}$/.test(given) ? given : randomUUID();
}

function pathOf({ url }: FastifyRequest): string {
  return url.split('?')[0];
}

/** Builds the routes. It does not listen. */
export async function buildApp(service: Service, adminToken: string): Promise<App> {
  const { settings } = service;
  const app: App = Fastify({
    loggerInstance: service.log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: requestId,
    return503OnClosing: false,
    frameworkErrors: (error, _request, reply) => void sendProblem(reply, error, settings),
  }).withTypeProvider<TypeBoxProvider>();

  app.decorateRequest('errorCode', undefined);
  app.setErrorHandler((error, _request, reply) => sendProblem(reply, error, settings));
  app.setNotFoundHandler((request) => {
    const url = pathOf(request);
    const hint = app.hasRoute({ method: 'POST', url }) ? 'It takes POST.' : '/docs lists the routes.';
    throw new PapersiftError('not_found', `There is no route ${request.method} ${url}. ${hint}`);
  });
  app.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id);
    done();
  });
  // The query, the headers and the body stay out of the log: they may hold a paper or the token.
  app.addHook('onResponse', (request, reply, done) => {
    const { method, errorCode: code } = request;
    request.log.info(
      { method, path: pathOf(request), status: reply.statusCode, code, ms: Math.round(reply.elapsedTime) },
      'request',
    );
    done();
  });

  addValidation(app, settings);
  await addOpenApi(app);
  addMetrics(app, service);
  addLifecycle(app);
  addWebPage(app);
  const intake = new Intake(service);
  addPaperRoutes(app, service, intake);
  const isAdmin = createTokenCheck(adminToken);
  addModelRoutes(app, service, isAdmin);
  await app.register(async (admin: App) => {
    requireToken(admin, isAdmin);
    addCorpusRoutes(admin, service);
    addDocumentRoutes(admin, service);
    addJobRoutes(admin, service);
    addBulkRoutes(admin, service);
    addModelAdminRoutes(admin, service);
  });
  await app.ready();
  return app;
}

import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import multipart from '@fastify/multipart';
import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import Fastify, { type FastifyBaseLogger, LogController } from 'fastify';
import type { Service } from '../runtime/service.js';
import { createTokenCheck, requireToken } from './auth.js';
import { addBulkRoutes } from './bulk-routes.js';
import { addCorpusRoutes, addDocumentRoutes } from './corpus-routes.js';
import { allowOrigins, markAdminPreflights } from './cors.js';
import { addDecisionRoutes } from './decision-routes.js';
import { addDelivery } from './delivery.js';
import { Intake } from './intake.js';
import { addJobRoutes } from './job-routes.js';
import { addLifecycle } from './lifecycle.js';
import { createMetrics } from './metrics.js';
import { addModelAdminRoutes, addModelRoutes } from './model-routes.js';
import { addPageRoutes } from './page-routes.js';
import { addPaperRoutes } from './paper-routes.js';
import { addAnnifRoutes } from './peers/annif.js';
import { addAnnifLearning } from './peers/annif-learning.js';
import { addGrobidRoutes } from './peers/grobid.js';
import { sendProblem } from './problems.js';
import { addProtocolErrors, refuseConnection } from './protocol.js';
import { addReferenceRoutes } from './reference-routes.js';
import { addRenderRoute } from './render-route.js';
import { addRequestLog } from './request-log.js';
import { addReviewRoutes } from './review-routes.js';
import type { App } from './route.js';
import { addValidation, COMPILERS } from './validation.js';

/** Keeps a proxy's request id, so that the proxy's log can be joined with this service's log. */
function requestId({ headers }: IncomingMessage): string {
  const proxyId = headers['x-request-id'];
  return typeof proxyId === 'string' && /^[\w.:-]{1,64}$/.test(proxyId) ? proxyId : randomUUID();
}

interface AppOptions {
  intake?: Intake;
  /** For a plugin that collects the routes, as the one that writes openapi.yaml does. */
  beforeRoutes?(app: App): Promise<void>;
}

/** Builds the app with all its routes, but does not start listening. */
export async function buildApp(
  service: Service,
  adminToken: string,
  { intake = new Intake(service), beforeRoutes }: AppOptions = {},
): Promise<App> {
  const { settings } = service;
  const app: App = Fastify({
    loggerInstance: service.log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true }),
    schemaController: { compilersFactory: COMPILERS },
    // Creating a child logger for each request would add a tenth to the time of a verdict. Each log call passes the
    // request's id instead.
    childLoggerFactory: (logger) => logger,
    genReqId: requestId,
    return503OnClosing: false,
    http: { requireHostHeader: false },
    clientErrorHandler: refuseConnection,
    frameworkErrors: (error, _request, reply) => void sendProblem(reply, error, settings),
  }).withTypeProvider<TypeBoxTypeProvider>();

  app.decorateRequest('errorCode', undefined);
  app.setErrorHandler((error, _request, reply) => sendProblem(reply, error, settings));
  const metrics = createMetrics(service);
  addRequestLog(app, metrics.countRequest);
  if (settings.cors) await allowOrigins(app, settings.cors);
  addProtocolErrors(app);
  addDelivery(app, intake.budget, settings);

  addValidation(app, intake);
  await app.register(multipart);
  await beforeRoutes?.(app);
  addPageRoutes(app);
  metrics.addRoute(app);
  addLifecycle(app);
  const isAdmin = createTokenCheck(adminToken);
  addPaperRoutes(app, service, intake, isAdmin);
  addRenderRoute(app, service, intake);
  addReferenceRoutes(app, service, intake);
  addGrobidRoutes(app, service, intake);
  addAnnifRoutes(app, service, intake);
  addModelRoutes(app, service, isAdmin);
  await app.register(async (admin: App) => {
    requireToken(admin, isAdmin);
    if (settings.cors) markAdminPreflights(admin);
    addCorpusRoutes(admin, service, intake);
    addAnnifLearning(admin, service);
    addDocumentRoutes(admin, service, intake);
    addDecisionRoutes(admin, service, intake);
    addReviewRoutes(admin, service);
    addJobRoutes(admin, service);
    addBulkRoutes(admin, service, intake);
    addModelAdminRoutes(admin, service, intake);
  });
  await app.ready();
  return app;
}

import { Type } from '@sinclair/typebox';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { ABSTENTIONS } from '../core/analyze/results.js';
import type { Service } from '../runtime/service.js';
import { addLagGauges, LAG_PERIOD_MS } from './event-loop-lag.js';
import type { RequestListener } from './request-log.js';
import { type App, content } from './route.js';

const LATENCY_SECONDS = [0.001, 0.005, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

export function createMetrics({ dispatcher, jobs, models }: Service): {
  countRequest: RequestListener;
  addRoute(app: App): void;
} {
  const register = new Registry();
  const metricOptions = (
    name: string,
    help: string,
    ...labelNames: string[]
  ): { name: string; help: string; labelNames: string[]; registers: Registry[] } => ({
    name: `papersift_${name}`,
    help,
    labelNames,
    registers: [register],
  });
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: LAG_PERIOD_MS });
  const lag = addLagGauges(register);
  const requests = new Counter(
    metricOptions(
      'requests_total',
      'Requests that have ended. The status is 499 if the client left.',
      'route',
      'status',
    ),
  );
  const latency = new Histogram({
    ...metricOptions('request_duration_seconds', 'From a request to the end of its answer.', 'route'),
    buckets: LATENCY_SECONDS,
  });
  const depth = new Gauge(metricOptions('queue_depth', 'PDFs, long texts and jobs that run or wait.', 'queue'));
  const restarts = new Counter(
    metricOptions('reader_restarts_total', 'PDF readers that died or were replaced over a file.'),
  );
  const abstentions = new Counter(metricOptions('abstentions_total', 'Papers on which a model abstained.', 'reason'));
  const versions = new Gauge(metricOptions('active_version', 'The active version of each model.', 'model', 'digest'));
  dispatcher.readers.onLoss = (): void => restarts.inc();
  dispatcher.onAbstention = (reason): void => abstentions.inc({ reason });
  for (const reason of ABSTENTIONS) abstentions.inc({ reason }, 0);

  const countRequest: RequestListener = (request, status, ms) => {
    // Unknown paths share one label, or each would start a new time series.
    const route = request.is404 ? 'unknown' : `${request.method} ${request.routeOptions.url}`;
    requests.inc({ route, status });
    latency.observe({ route }, ms / 1000);
  };
  const response = { 200: { description: "Prometheus's text format.", ...content({ 'text/plain': Type.String() }) } };
  const addRoute = (app: App): void => {
    app.addHook('onClose', async () => lag.stop());
    app.get(
      '/metrics',
      { schema: { summary: 'Metrics for Prometheus', operationId: 'metrics', tags: ['service'], response } },
      async (_request, reply) => {
        lag.update();
        depth.set({ queue: 'pdfs' }, dispatcher.readers.depth);
        depth.set({ queue: 'texts' }, dispatcher.workers.depth);
        depth.set({ queue: 'jobs' }, jobs.store.unfinished());
        versions.reset();
        for (const { name, digest, version } of models.names().map((name) => models.find(name)))
          versions.set({ model: name, digest }, version);
        return reply.type(register.contentType).send(await register.metrics());
      },
    );
  };
  return { countRequest, addRoute };
}

// Logs one line for each request, whether or not its client waited for the answer.
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { App } from './route.js';

/** The status that nginx logs for a client that disconnected. */
const CLIENT_LEFT = 499;

export type RequestListener = (request: FastifyRequest, status: number, ms: number) => void;

export function requestPath({ url }: FastifyRequest): string {
  return url.split('?')[0];
}

function loggedStatus({ raw, request, statusCode }: FastifyReply): number {
  const wasEndedHere = raw.writableFinished || (raw.headersSent && request.errorCode !== undefined);
  return wasEndedHere ? statusCode : CLIENT_LEFT;
}

export function addRequestLog(app: App, listener: RequestListener): void {
  app.addHook('onRequest', (request, reply, done) => {
    const start = performance.now();
    reply.header('x-request-id', request.id);
    // Fastify's onResponse is not called if the connection closes first.
    reply.raw.on('close', () => {
      const [status, ms] = [loggedStatus(reply), performance.now() - start];
      // The query, the headers and the body stay out of the log: they may hold a paper or the token.
      const { id: reqId, method, errorCode: code } = request;
      request.log.info({ reqId, method, path: requestPath(request), status, code, ms: Math.round(ms) }, 'request');
      listener(request, status, ms);
    });
    done();
  });
}

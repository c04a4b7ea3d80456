// Sends problem documents for the errors that Node and Fastify would otherwise answer in their own formats.
import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { formatBytes, PapersiftError } from '../core/paper/errors.js';
import { toJson } from '../core/paper/json.js';
import { deferContinue } from './body.js';
import { PROBLEM_TYPE, toProblemDocument } from './problems.js';
import { requestPath } from './request-log.js';
import type { App } from './route.js';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE'] as const;
/** Closing a socket that has unread bytes resets it, and the client may then lose the reply. */
const LINGER_MS = 1000;

function fromParser({ code, message }: Error & { code?: string }): PapersiftError {
  if (code === 'HPE_HEADER_OVERFLOW') {
    const detail = `The URL and the headers are over ${formatBytes(maxHeaderSize)}. Send the paper in the body.`;
    return new PapersiftError('headers_too_large', detail);
  }
  return code === 'ERR_HTTP_REQUEST_TIMEOUT'
    ? new PapersiftError('request_timeout', 'The headers did not arrive in time. Send the request again.')
    : new PapersiftError('invalid_request', `The request is not valid HTTP (${message}). Let an HTTP client write it.`);
}

/** Answers bytes that are not a valid HTTP request. There is no response object, so it writes to the socket. */
export function refuseConnection(error: Error, socket: Socket & { _httpMessage?: { headersSent: boolean } }): void {
  if (socket.writableEnded) return;
  // `_httpMessage` is Node's response in progress. A second status line must not be written into the middle of it.
  if (
    !socket.writable ||
    socket._httpMessage?.headersSent ||
    ('code' in error && error.code === 'HPE_INVALID_EOF_STATE')
  ) {
    socket.destroy();
    return;
  }
  const problem = toProblemDocument(fromParser(error));
  const body = toJson(problem);
  socket.end(
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}\r\ncontent-type: ${PROBLEM_TYPE}\r\ncontent-length: ${Buffer.byteLength(body)}\r\nconnection: close\r\n\r\n${body}`,
  );
  setTimeout(() => socket.destroy(), LINGER_MS).unref();
}

export function addProtocolErrors(app: App): void {
  app.server.on('checkContinue', (request, response) => {
    deferContinue(request, response);
    app.server.emit('request', request, response);
  });
  app.server.on('checkExpectation', (request, response) => app.server.emit('request', request, response));
  app.addHook('onRequest', ({ raw: { headers, httpVersion } }, _reply, done) => {
    if (headers.host === undefined && httpVersion === '1.1')
      return done(new PapersiftError('invalid_request', 'The request has no Host header, which HTTP/1.1 needs.'));
    if (headers.expect !== undefined && !/100-continue/i.test(headers.expect))
      return done(new PapersiftError('expectation_failed', 'The Expect header can only be 100-continue.'));
    return done();
  });
  app.setNotFoundHandler((request, reply) => {
    const url = requestPath(request);
    const allowed = METHODS.filter((method) => method !== request.method && app.findRoute({ method, url })).join(', ');
    // If this method has a route, that route delegated here, as for a missing file. That is a 404 and not a 405.
    if (!allowed || app.findRoute({ method: request.method, url }))
      throw new PapersiftError('not_found', `There is no route ${request.method} ${url}. /docs lists the routes.`);
    reply.header('allow', allowed);
    throw new PapersiftError('method_not_allowed', `There is no route ${request.method} ${url}. It takes ${allowed}.`);
  });
}

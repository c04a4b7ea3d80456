import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { Duplex } from 'node:stream';
import { onTestFinished } from 'vitest';

/** Opens a connection and sends `pieces` as they are. `reply()` returns the text that has come back so far. */
export async function rawRequest(url, ...pieces) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  let reply = '';
  socket.on('data', (chunk) => (reply += chunk));
  for (const piece of pieces) await new Promise((resolve) => socket.write(piece, resolve));
  return { socket, reply: () => reply };
}

export const head = (path, headers, method = 'POST') =>
  `${method} ${path} HTTP/1.1\r\nhost: localhost\r\n${Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join('')}\r\n`;

/** Posts as Python's clients do: it reads nothing from the socket until the last byte of the body is sent. */
export async function sendThenRead(url, path, body, headers = {}) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').pause();
  const lines = Object.entries({ host: 'localhost', 'content-length': body.length, ...headers }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  socket.write(`POST ${path} HTTP/1.1\r\n${lines.join('')}\r\n`);
  await new Promise((resolve, reject) =>
    socket.on('error', reject).write(body, (error) => (error ? reject(error) : resolve(null))),
  );

  // Node's HTTP client is used only to parse the reply. The request that it writes is thrown away.
  const replyOnly = new Duplex({ read: () => socket.resume(), write: (_chunk, _encoding, done) => done() });
  socket.on('data', (chunk) => replyOnly.push(chunk)).on('close', () => replyOnly.push(null));
  const [response] = await once(request({ createConnection: () => replyOnly }).end(), 'response');
  const chunks = [];
  await new Promise((resolve) =>
    response
      .on('data', (chunk) => chunks.push(chunk))
      .on('error', resolve)
      .on('end', resolve),
  );
  socket.destroy();
  return { status: response.statusCode, complete: response.complete, text: Buffer.concat(chunks).toString() };
}

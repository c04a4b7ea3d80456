// The baseline for single calls: a Fastify route that only parses its body.
import Fastify from 'fastify';

const app = Fastify().post('/is-cs', () => ({ isCs: true }));
console.log(`listening at ${await app.listen({ port: 0, host: '127.0.0.1' })}`);

// The service with no shipped models, for tests that kill and start it many times. Takes a data folder and a token.
import { buildApp } from '../../dist/http/app.js';
import { openService } from '../../dist/runtime/service.js';
import { resolveSettings } from '../../dist/runtime/settings.js';

const [dataDir, token] = process.argv.slice(2);
const service = await openService(resolveSettings({ dataDir }, {}), { shipped: null });
const app = await buildApp(service, token);
await service.jobs.start();
console.log(`listening at ${await app.listen({ port: 0, host: '127.0.0.1' })}`);

// The service with no shipped models, for tests that kill and restart it many times. Its arguments are a data folder
// and a token. A line of JSON on standard input gives the steps for `killAfterSql`.
import { createInterface } from 'node:readline';
import { buildApp } from '../../dist/http/app.js';
import { openService } from '../../dist/runtime/service.js';
import { resolveSettings } from '../../dist/runtime/settings.js';
import { killAfterSql } from './kill-after-sql.js';

const [dataDir, token] = process.argv.slice(2);
const service = await openService(resolveSettings({ dataDir }, {}), { shipped: null });
const app = await buildApp(service, token);
await service.jobs.start();
console.log(`listening at ${await app.listen({ port: 0, host: '127.0.0.1' })}`);
createInterface(process.stdin).on('line', (line) => {
  killAfterSql(JSON.parse(line));
  console.log('watching the SQL');
});

// Writes openapi.yaml from the route schemas: npm run openapi

import { writeFileSync } from 'node:fs';
import type {} from '@fastify/swagger';
import { withService } from '#src/cli/options.js';
import { buildApp } from '#src/http/app.js';
import { packagePath } from '#src/runtime/package-files.js';

await withService({}, { readOnly: true }, async (service) => {
  const app = await buildApp(service, 'unused');
  writeFileSync(packagePath('openapi.yaml'), app.swagger({ yaml: true }));
  await app.close();
});

// Writes openapi.yaml from the route schemas: npm run openapi
import { writeFileSync } from 'node:fs';
import { withService } from '../cli/options.js';
import { buildApp } from '../http/app.js';
import { packagePath } from '../package-files.js';

await withService({}, { readOnly: true }, async (service) => {
  const app = await buildApp(service, 'unused');
  writeFileSync(packagePath('openapi.yaml'), app.swagger({ yaml: true }));
  await app.close();
});

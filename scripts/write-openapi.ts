// Writes openapi.yaml from the route schemas: npm run openapi

import { writeFileSync } from 'node:fs';
import { withService } from '#src/cli/options.js';
import { packagePath } from '#src/runtime/package-files.js';
import { writeOpenApi } from './openapi.js';

await withService({}, { readOnly: true }, async (service) =>
  writeFileSync(packagePath('openapi.yaml'), await writeOpenApi(service)),
);

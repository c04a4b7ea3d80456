// The second half of `npm run lint`: checks every source file against import-rules.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '#src/runtime/package-files.js';
import { importProblems } from './import-rules.js';

const paths = ['src', 'web', 'scripts', 'bench'].flatMap((folder) =>
  readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `${folder}/${name}`),
);
const problems = paths.flatMap((path) => importProblems(path, readFileSync(packagePath(path), 'utf8')));
console.log([...problems, `Checked the imports of ${paths.length} files.`].join('\n'));
process.exitCode = problems.length > 0 ? 1 : 0;

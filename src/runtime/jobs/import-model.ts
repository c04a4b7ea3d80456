// Imports a model file. A child process opens and tests it, so that a bad file cannot harm the server.

import { type Static, Type } from '@sinclair/typebox';
import { readAllBytes } from '../../core/input/chunks.js';
import { formatBytes, PapersiftError } from '../../core/paper/errors.js';
import { checker, Name } from '../../core/paper/schema.js';
import { FIXED_SCHEMES } from '../../core/records/scheme.js';
import { readerPolicy } from '../processes/policies.js';
import { runOnce } from '../processes/process-pool.js';
import { invalidModel } from '../store/model-file.js';
import type { ModelStore } from '../store/models.js';

const MOST_BYTES = 512 * 2 ** 20;
const CHECKER = readerPolicy({ timeoutSeconds: 120, memoryBytes: 4 * 2 ** 30 }, () =>
  invalidModel('too much work to open'),
);

const checkName = checker(Name, { subject: "the model's name" });

export const ImportedVersion = Type.Object({
  model: Type.String(),
  version: Type.Integer(),
  digest: Type.String(),
  active: Type.Boolean(),
});

/** Stores a model file as a new version. It is inactive unless it is the model's first version. */
export async function importModel(
  store: ModelStore,
  name: string,
  chunks: AsyncIterable<Uint8Array>,
): Promise<Static<typeof ImportedVersion>> {
  const wanted = FIXED_SCHEMES.get(checkName(name))
    ?.labels.map(({ label }) => label)
    .sort()
    .join(' and ');
  const refusal = (): Error =>
    new PapersiftError('too_large', `A model file may have ${formatBytes(MOST_BYTES)} at most.`);
  const bytes = await readAllBytes(chunks, { bytes: MOST_BYTES, refusal });
  const file = await runOnce(CHECKER, 'modelCheck.checkModelFile', { bytes });
  if (
    wanted &&
    wanted !==
      file.card.labels
        .map(({ label }) => label)
        .sort()
        .join(' and ')
  )
    throw new PapersiftError(
      'invalid_model',
      `A version of "${name}" needs just the labels ${wanted}. Import this file under another name.`,
    );
  const version = await store.add(name, file, { origin: 'imported', parent: null });
  return { model: name, version, digest: file.digest, active: store.find(name).version === version };
}

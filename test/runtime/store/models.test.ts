import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { Database, IN_MEMORY } from '../../../src/runtime/store/database.js';
import { decodeModel, encodeModel } from '../../../src/runtime/store/model-file.js';
import { ModelStore } from '../../../src/runtime/store/models.js';
import { modelFilesIn } from '../../../src/runtime/store/shipped.js';
import { scratchFolder } from '../../support/service.js';

const makeModelFile = (mark) =>
  encodeModel({ card: { mark, labels: [] }, featureVersion: 1, learned: { weights: Float32Array.of(1.5, mark) } });
const failsAs = (code) => expect.objectContaining({ code });

function edited(sql) {
  const file = new Sqlite(makeModelFile(1).bytes);
  file.exec(sql);
  return file.serialize();
}

it('refuses a model file that is damaged, foreign or from a later release', () => {
  expect(decodeModel(makeModelFile(1).bytes).learned).toEqual({ weights: Float32Array.of(1.5, 1) });
  expect(() => decodeModel(edited("UPDATE arrays SET bytes = x'0000000000000000'"))).toThrow(failsAs('invalid_model'));
  expect(() => decodeModel(makeModelFile(1).bytes.subarray(0, 5000))).toThrow(failsAs('invalid_model'));
  expect(() => decodeModel(Buffer.from('not a database at all'))).toThrow(failsAs('invalid_model'));
  expect(() => decodeModel(edited('PRAGMA user_version = 99'))).toThrow(failsAs('newer_format'));
});

it("activates a new release's model, unless somebody chose a version", async () => {
  const store = new ModelStore(Database.open(IN_MEMORY));
  const release = async (mark) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'topics.sqlite'), makeModelFile(mark).bytes);
    await store.installShipped(modelFilesIn(folder));
    return store.versions('topics').map(({ active }) => active);
  };
  expect([await release(1), await release(1), await release(2)]).toEqual([[true], [true], [false, true]]);
  await store.activate('topics', 1);
  expect(await release(3)).toEqual([true, false, false]);
  expect(store.load(store.find('topics')).card).toEqual({ mark: 1, labels: [] });
});

it('refuses a database from a later release', () => {
  const path = join(scratchFolder(), 'papersift.sqlite');
  new Sqlite(path).exec('PRAGMA user_version = 99').close();
  expect(() => Database.open(path)).toThrow(failsAs('newer_format'));
  expect(() => Database.read(path)).toThrow(failsAs('newer_format'));
});

it("leaves a user's model alone when a release ships one of its name, until the user deletes theirs", async () => {
  const [store, folder] = [new ModelStore(Database.open(IN_MEMORY)), scratchFolder()];
  writeFileSync(join(folder, 'fields.sqlite'), makeModelFile('shipped').bytes);
  await store.add('fields', makeModelFile('own'), { origin: 'trained', parent: null });
  await store.installShipped(modelFilesIn(folder));
  expect(store.versions('fields')).toMatchObject([{ active: true, origin: 'trained' }]);
  await store.remove('fields');
  await store.installShipped(modelFilesIn(folder));
  expect(store.versions('fields')).toMatchObject([{ active: true, origin: 'shipped' }]);
});

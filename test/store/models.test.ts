import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { IN_MEMORY, openDatabase } from '../../src/store/database.js';
import { decodeModel, encodeModel } from '../../src/store/model-file.js';
import { ModelStore } from '../../src/store/models.js';
import { scratchFolder } from '../support/service.js';

const fileOf = (mark) =>
  encodeModel({ card: { mark }, featureVersion: 1, learned: { weights: Float32Array.of(1.5, mark) } });
const failsAs = (code) => expect.objectContaining({ code });

function edited(sql) {
  const file = new Sqlite(fileOf(1).bytes);
  file.exec(sql);
  return file.serialize();
}

it('refuses a model file that is damaged, foreign or from a later release', () => {
  expect(decodeModel(fileOf(1).bytes).learned).toEqual({ weights: Float32Array.of(1.5, 1) });
  expect(() => decodeModel(edited("UPDATE arrays SET bytes = x'0000000000000000'"))).toThrow(failsAs('invalid_model'));
  expect(() => decodeModel(fileOf(1).bytes.subarray(0, 5000))).toThrow(failsAs('invalid_model'));
  expect(() => decodeModel(Buffer.from('not a database at all'))).toThrow(failsAs('invalid_model'));
  expect(() => decodeModel(edited('PRAGMA user_version = 99'))).toThrow(failsAs('newer_format'));
});

it("activates a new release's model, unless somebody chose a version", () => {
  const store = new ModelStore(openDatabase(IN_MEMORY));
  const release = (mark) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'topics.sqlite'), fileOf(mark).bytes);
    store.installShipped(folder);
    return store.versions('topics').map(({ active }) => active);
  };
  expect([release(1), release(1), release(2)]).toEqual([[true], [true], [false, true]]);
  store.activate('topics', 1);
  expect(release(3)).toEqual([true, false, false]);
  expect(store.load(store.find('topics').digest).card).toEqual({ mark: 1 });
});

it('refuses a database from a later release', () => {
  const path = join(scratchFolder(), 'papersift.sqlite');
  openDatabase(path).exec('PRAGMA user_version = 99').close();
  expect(() => openDatabase(path)).toThrow(failsAs('newer_format'));
});

// The files that a command is given.

import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { pMapIterable } from 'p-map';
import { messageOf, PapersiftError } from '../core/paper/errors.js';
import { checker } from '../core/paper/schema.js';
import { ReadOptions } from '../core/records/read-options.js';
import { rowsOfSource, type Source, type SourceRow } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { flagOf } from '../runtime/settings.js';
import { showProgress } from './terminal.js';

export type ReadFlags = ReadOptions & { encoding?: string };

const checkOptions = checker(ReadOptions, { subject: 'the command' });

export function addReadFlags(command: Command, names: readonly (keyof ReadOptions)[]): Command {
  for (const name of names) {
    const { type, description } = ReadOptions.properties[name];
    command.addOption(new Option(`${flagOf(name)}${type === 'string' ? ' <text>' : ''}`, description));
  }
  return command.option('--encoding <name>', 'for a file that is not UTF-8 and has no byte order mark');
}

/** Each path, or for a folder the files under it in order of name, without hidden ones. */
async function* walk(paths: readonly string[], above: readonly string[] = []): AsyncGenerator<string> {
  for (const path of paths) {
    // A path that is not there fails when it is read, as a bad file does.
    if (!(await stat(path).catch(() => null))?.isDirectory()) {
      yield path;
      continue;
    }
    const folder = await realpath(path);
    const names = above.includes(folder) ? [] : (await readdir(path)).filter((name) => !name.startsWith('.')).sort();
    yield* walk(
      names.map((name) => join(path, name)),
      [...above, folder],
    );
  }
}

async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw new PapersiftError('invalid_request', `The file cannot be read (${messageOf(error)}). Check its name.`);
  }
}

export function sourceOf(file: string, charset: string | undefined): Source & { file: string } {
  return { file, folder: basename(dirname(resolve(file))), chunks: chunksOf(file), charset };
}

export async function* sourcesOf(
  paths: readonly string[],
  charset: string | undefined,
): AsyncGenerator<Source & { file: string }> {
  for await (const file of walk(paths)) yield sourceOf(file, charset);
}

/** The rows of all the files in order, with as many papers being read as there are readers. */
export async function* rowsOfFiles(
  service: Service,
  paths: readonly string[],
  flags: ReadFlags,
): AsyncGenerator<SourceRow[]> {
  const options = checkOptions({ ...flags });
  const opened = pMapIterable(
    sourcesOf(paths, flags.encoding),
    (source) => rowsOfSource(source, service.reader, options),
    {
      concurrency: service.settings.workers + 1,
    },
  );
  let count = 0;
  for await (const groups of opened) {
    for await (const rows of groups) {
      count += rows.length;
      showProgress(`${count} rows`);
      yield rows;
    }
  }
  showProgress('');
}

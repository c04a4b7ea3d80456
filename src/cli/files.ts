// Reads the files and folders that are named on a command line.

import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { errorMessage, PapersiftError } from '../core/paper/errors.js';
import { checker } from '../core/paper/schema.js';
import { ReadOptions } from '../core/records/read-options.js';
import { type ImportRow, readImportRows } from '../runtime/corpora/import-rows.js';
import type { Source } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { toFlagName } from '../runtime/settings.js';
import { showProgress } from './terminal.js';

export type ReadFlags = ReadOptions & { encoding?: string };

const checkOptions = checker(ReadOptions, { subject: 'the command', hasOptions: true });

export function addReadFlags(command: Command, names: readonly (keyof ReadOptions)[]): Command {
  for (const name of names) {
    const { type, description } = ReadOptions.properties[name];
    const option = new Option(`${toFlagName(name)}${type === 'string' ? ' <text>' : ''}`, description);
    command.addOption(type === 'string' ? option.argParser((value) => checkOptions({ [name]: value })[name]) : option);
  }
  return command.option('--encoding <name>', 'the encoding of files that are not UTF-8 and have no byte order mark');
}

/**
 * Yields a source for each path. A folder is walked recursively in order of name, skipping hidden files and the
 * subfolder `leftOut`. `ancestors` holds the folders being walked, which guards against cycles of links.
 */
export async function* walkFileSources(
  paths: readonly string[],
  charset: string | undefined,
  leftOut?: string,
  ancestors: readonly string[] = [],
): AsyncGenerator<Source> {
  for (const path of paths) {
    // A missing path is yielded like a file, and fails when it is read.
    const found = await stat(path).catch(() => null);
    if (!found?.isDirectory()) {
      yield {
        ...createFileSource(path, charset),
        path: found?.isFile() ? path : undefined,
        isOneOfMany: ancestors.length > 0,
      };
      continue;
    }
    const folder = await realpath(path);
    const isSkipped = ancestors.includes(folder) || (ancestors.length > 0 && folder === leftOut);
    const names = isSkipped ? [] : (await readdir(path)).filter((name) => !name.startsWith('.')).sort();
    yield* walkFileSources(
      names.map((name) => join(path, name)),
      charset,
      leftOut,
      [...ancestors, folder],
    );
  }
}

async function* readFileChunks(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw new PapersiftError('invalid_request', `The file cannot be read (${errorMessage(error)}). Check its name.`);
  }
}

export function createFileSource(file: string, charset: string | undefined): Source & { file: string } {
  return { file, folder: basename(dirname(resolve(file))), chunks: readFileChunks(file), charset };
}

/** The rows of all the files in order. */
export async function* readRowsFromFiles(
  service: Service,
  paths: readonly string[],
  flags: ReadFlags,
): AsyncGenerator<ImportRow[]> {
  let count = 0;
  for await (const rows of readImportRows(
    walkFileSources(paths, flags.encoding),
    service.reader,
    checkOptions({ ...flags }),
  )) {
    count += rows.length;
    showProgress(`${count} rows`);
    yield rows;
  }
  showProgress('');
}

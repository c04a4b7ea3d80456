// The settings, which come from flags and environment variables and are validated once.
import { availableParallelism, homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Static, type TInteger, type TNumber, Type } from '@sinclair/typebox';
import { checker, oneOf } from '../core/paper/schema.js';

const MIB = 2 ** 20;
const CATEGORY = '[a-z0-9][a-z0-9_-]*(@[0-9]+)?(:[^,]+)?';
const ORIGIN = '[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\\[[0-9a-f:]+\\])(:[0-9]+)?';

function count(value: number, description: string, minimum = 1): TInteger {
  return Type.Integer({ default: value, minimum, description });
}

function seconds(value: number, description: string): TNumber {
  return Type.Number({ default: value, exclusiveMinimum: 0, maximum: 86_400, description });
}

export const SettingsSchema = Type.Object(
  {
    port: Type.Integer({
      default: 3000,
      minimum: 0,
      maximum: 65_535,
      description: 'the port to listen on; 0 takes a free one',
    }),
    host: Type.String({ default: '127.0.0.1', minLength: 1, description: 'the address to listen on' }),
    cors: Type.Optional(
      Type.String({
        pattern: `^(\\*|${ORIGIN}(,${ORIGIN})*)$`,
        title: '*, or origins with commas between, in small letters and with no path, as in https://example.org',
        description: 'the origins whose pages may call the open routes, with commas between, or * (default: none)',
      }),
    ),
    dataDir: Type.String({ minLength: 1, description: 'the data folder (default: $XDG_DATA_HOME/papersift)' }),
    workers: Type.Integer({
      minimum: 1,
      description: 'processes for PDFs, and as many for long texts and batches (default: one a core, at most 8)',
    }),
    categories: Type.String({
      default: 'fields,arxiv,nlp:cs.CL',
      pattern: `^(${CATEGORY}(,${CATEGORY})*)?$`,
      description: 'the category models of /classify; MODEL:LABEL is asked only when an earlier one gave LABEL',
    }),
    maxPdfBytes: count(50 * MIB, 'the largest PDF'),
    maxTextBytes: count(10 * MIB, 'the largest text, JSON body or NDJSON line'),
    pdfTimeout: seconds(30, 'seconds that reading one PDF may take'),
    pdfMemoryMb: count(768, 'MiB of memory that a PDF reader may hold', 192),
    maxQueuedPdfs: count(64, 'PDFs that may wait for a reader', 0),
    maxQueuedBytes: count(256 * MIB, 'bytes of uploads that may be held at once'),
    maxUnsentBytes: count(1024 * MIB, "bytes of a batch's answers that may wait on disk for its client"),
    requestTimeout: seconds(120, 'seconds that an upload may take, and that a batch or an import may stall'),
    redis: Type.Optional(
      Type.String({ pattern: '^rediss?://', description: 'the URL of a Redis, to run bulk jobs on BullMQ' }),
    ),
    redisWindow: count(64, 'tasks of a bulk job that may be in Redis at once, each a file or about 60 abstracts'),
    bulkWorkers: Type.Optional(
      Type.Integer({
        minimum: 0,
        description:
          'tasks of bulk jobs that the server runs at once; with Redis, 0 leaves them to workers (default: --workers)',
      }),
    ),
    resultsHours: Type.Number({
      default: 72,
      exclusiveMinimum: 0,
      maximum: 1e6,
      description: "hours that a bulk job's results are kept after its end",
    }),
    logLevel: oneOf(['silent', 'fatal', 'error', 'warn', 'info', 'debug'], {
      default: 'info',
      description: 'how much to log',
    }),
    adminToken: Type.Optional(
      Type.String({
        pattern: '^[!-~]+$',
        description: 'the token of the admin routes (default: a random one, kept in the data folder)',
      }),
    ),
  },
  { additionalProperties: false },
);
export type Settings = Static<typeof SettingsSchema>;

/** Converts a setting's name to its flag: `dataDir` to `--data-dir`. */
export function toFlagName(setting: string): string {
  return `--${setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Converts a setting's name to its environment variable: `dataDir` to `PAPERSIFT_DATA_DIR`. */
export function toVariableName(setting: string): string {
  return `PAPERSIFT_${setting.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

const check = checker(SettingsSchema, { subject: 'the settings', coerce: true });

/**
 * An explicit value overrides a `PAPERSIFT_*` variable, which overrides the default. An empty variable counts as unset.
 */
export function resolveSettings(overrides: Partial<Record<keyof Settings, unknown>>, env: NodeJS.ProcessEnv): Settings {
  const variables = Object.keys(SettingsSchema.properties).map((name) => [
    name,
    env[toVariableName(name)] || undefined,
  ]);
  const layers = [
    ['port', env.PORT || undefined],
    ['dataDir', join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'papersift')],
    ['workers', Math.min(8, availableParallelism())],
    ...variables,
    ...Object.entries(overrides),
  ];
  const settings = check(Object.fromEntries(layers.filter(([, value]) => value !== undefined)));
  return { ...settings, dataDir: resolve(settings.dataDir) };
}

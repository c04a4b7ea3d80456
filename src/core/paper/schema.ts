import { type Static, type TNull, type TSchema, type TUnion, type TUnsafe, Type } from '@sinclair/typebox';
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { type ErrorCode, PapersiftError } from './errors.js';

export function nullable<T extends TSchema>(schema: T, description?: string): TUnion<[T, TNull]> {
  return Type.Union([schema, Type.Null()], description ? { description } : {});
}

export function oneOf<const T extends string>(values: readonly T[], options: object = {}): TUnsafe<T> {
  return Type.Unsafe<T>({ type: 'string', enum: values, ...options });
}

/** The schemas are all ours, so Ajv does not validate them, which saves time at each start. */
const OPTIONS = { useDefaults: true, allowUnionTypes: true, verbose: true, meta: false, validateSchema: false };
const compilers = new Map<boolean, Ajv>();

function compile(schema: TSchema, coerceTypes: boolean): ValidateFunction {
  const compiler = compilers.get(coerceTypes) ?? new Ajv({ ...OPTIONS, coerceTypes });
  compilers.set(coerceTypes, compiler);
  return compiler.compile(schema);
}

function describe({ keyword, instancePath, params, message, parentSchema }: ErrorObject, subject: string): string {
  const field = instancePath.slice(1).replaceAll('/', '.');
  const where = field ? `"${field}" in ${subject}` : subject;
  if (keyword === 'additionalProperties') {
    const known = Object.keys(parentSchema?.properties ?? {}).join(', ') || 'none';
    return `Unknown name "${params.additionalProperty}" in ${where}. Known names: ${known}.`;
  }
  const rule =
    keyword === 'enum'
      ? `must be one of: ${params.allowedValues.join(', ')}`
      : keyword === 'type'
        ? `must be of type ${[params.type].flat().join(' or ')}`
        : keyword === 'pattern' && parentSchema?.title
          ? `must be ${parentSchema.title}`
          : message;
  return `${where[0].toUpperCase()}${where.slice(1)} ${rule}.`;
}

interface CheckerOptions {
  subject: string;
  code?: ErrorCode;
  coerce?: boolean;
  /** Whether the value's fields are options, so that an error names the faulty one as its `option`. */
  hasOptions?: boolean;
}

/**
 * Creates a validator that returns a valid value with its defaults filled in, and otherwise throws an error that names
 * the field. `coerce` is only for options, which arrive as strings: in JSON, 5 must never pass for "5". A string schema
 * with a `pattern` describes the pattern in its `title`, which the error message quotes.
 */
export function checker<T extends TSchema>(
  schema: T,
  { subject, code = 'invalid_request', coerce = false, hasOptions = false }: CheckerOptions,
): (value: unknown) => Static<T> {
  let validate: ValidateFunction | undefined;
  return (value) => {
    validate ??= compile(schema, coerce);
    if (validate(value)) return value;
    const [error] = validate.errors as ErrorObject[];
    const option = (coerce || hasOptions) && error.instancePath.split('/')[1];
    throw new PapersiftError(code, describe(error, subject), { option: option || undefined });
  };
}

/** Creates a type guard for a schema. */
export function guard<T extends TSchema>(schema: T): (value: unknown) => value is Static<T> {
  let validate: ValidateFunction | undefined;
  return (value): value is Static<T> => {
    validate ??= compile(schema, false);
    return validate(value);
  };
}

/** The name of a model or a corpus. */
export const Name = Type.String({
  pattern: '^[a-z0-9][a-z0-9_-]{0,63}$',
  title: 'up to 64 small letters, digits, hyphens and underscores, beginning with a letter or a digit',
});

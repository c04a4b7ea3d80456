// Keeps JSON safe for any client: nesting is bounded, and there are no lone surrogates.
import { PapersiftError } from './errors.js';

/** Far deeper than any record or recipe is nested, and far below the depth that would overflow the stack. */
const MOST_DEPTH = 100;
/** `JSON.stringify` escapes only lone surrogates, so every escaped surrogate in its output is a lone one. */
const ESCAPED_BACKSLASH_OR_SURROGATE = /\\\\|\\ud[89a-f][\da-f]{2}/g;

/** Refuses a parsed value that is nested too deeply, and replaces its lone surrogates, in place. */
export function sanitised(value: unknown, depth = 0): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= MOST_DEPTH)
    throw new PapersiftError('invalid_request', `The JSON is nested more than ${MOST_DEPTH} deep. Flatten it.`);
  const members = value as Record<string, unknown>;
  for (const key of Object.keys(members)) {
    const member = sanitised(members[key], depth + 1);
    if (member !== members[key]) members[key] = member;
  }
  return value;
}

/** Like `JSON.stringify`, but a lone surrogate, which a PDF or a truncated text can contain, becomes U+FFFD. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value);
  return json.includes('\\ud')
    ? json.replace(ESCAPED_BACKSLASH_OR_SURROGATE, (found) => (found === '\\\\' ? found : '\ufffd'))
    : json;
}

// Node 20's own TextDecoder reads windows-1252 as Latin-1, which turns curly quotes and dashes into control codes.
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { PapersiftError } from '../paper/errors.js';

/** Takes the next bytes of a text, and whether more will follow. */
export type Decoder = (bytes: Uint8Array, more?: boolean) => string;

export function createDecoder(charset = 'utf-8'): Decoder {
  let decoder: InstanceType<typeof TextDecoder>;
  try {
    decoder = new TextDecoder(charset, { fatal: true });
  } catch {
    throw new PapersiftError(
      'invalid_request',
      `The charset "${charset}" is unknown. Use a name such as utf-8, utf-16le or windows-1252.`,
    );
  }
  return (bytes, more = false) => {
    try {
      return decoder.decode(bytes, { stream: more });
    } catch {
      throw new PapersiftError(
        'invalid_request',
        `The text is not valid ${decoder.encoding}. Save it as UTF-8, or state its charset: "; charset=windows-1252" or "; charset=utf-16" after the Content-Type, or --encoding on the command line.`,
      );
    }
  };
}

import { type Static, type TObject, type TProperties, Type } from '@sinclair/typebox';
import { checker } from '../core/paper/schema.js';

export interface Tool {
  name: string;
  description: string;
  inputSchema: TObject;
  /** Checks the arguments, and gives the text of the answer. */
  call(given: unknown, signal: AbortSignal): Promise<string>;
}

/** The schema of the parameters is what an assistant is shown, and what its arguments are held to. */
export function defineTool<Parameters extends TProperties>(
  name: string,
  description: string,
  parameters: Parameters,
  answer: (input: Static<TObject<Parameters>>, signal: AbortSignal) => Promise<string>,
): Tool {
  const inputSchema = Type.Object(parameters, { additionalProperties: false });
  const check = checker(inputSchema, { subject: 'the arguments' });
  return {
    name,
    description,
    inputSchema: inputSchema as TObject,
    call: async (given, signal) => answer(check(given), signal),
  };
}

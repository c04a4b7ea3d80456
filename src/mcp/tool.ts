import { type Static, type TObject, type TProperties, Type } from '@sinclair/typebox';
import { checker } from '../core/paper/schema.js';

export interface Tool {
  name: string;
  description: string;
  inputSchema: TObject;
  /** Validates the arguments, and returns the text of the answer. */
  call(args: unknown, signal: AbortSignal): Promise<string>;
}

/** Defines a tool. The schema of its parameters is both shown to the assistant and used to validate arguments. */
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
    call: async (args, signal) => answer(check(args), signal),
  };
}

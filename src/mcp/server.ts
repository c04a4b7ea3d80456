// Serves the tools by the Model Context Protocol. Standard output carries nothing but the protocol.
import { finished } from 'node:stream/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { toPapersiftError } from '../core/paper/errors.js';
import { packageVersion } from '../runtime/package-files.js';
import { ReadOnlyCorpora } from '../runtime/review/read-only-corpora.js';
import type { Service } from '../runtime/service.js';
import { SettingsSchema, toFlagName } from '../runtime/settings.js';
import { resolveFolders } from './folders.js';
import type { Tool } from './tool.js';
import { classifyPaperTool, parseReferencesTool, readPaperTool, searchCorpusTool } from './tools.js';

function optionHint(option: string | undefined, { inputSchema }: Tool): string {
  if (option === undefined) return '';
  if (option in inputSchema.properties) return ` See the argument "${option}".`;
  return option in SettingsSchema.properties ? ` See ${toFlagName(option)} of "papersift mcp".` : '';
}

/** Returns a failure as a tool result, not a protocol error, so that the assistant can read the cause and retry. */
async function callTool(tool: Tool, args: unknown, signal: AbortSignal): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: await tool.call(args, signal) }] };
  } catch (error) {
    const { code, message, option } = toPapersiftError(error);
    if (code === 'internal' && !signal.aborted) console.error(error);
    return { content: [{ type: 'text', text: `${message}${optionHint(option, tool)} (${code})` }], isError: true };
  }
}

/** Returns when the client closes standard input. */
export async function serveMcp(service: Service, folderNames: readonly string[]): Promise<void> {
  const folders = await resolveFolders(folderNames);
  const corpora = new ReadOnlyCorpora(service.settings.dataDir);
  const tools = [
    readPaperTool(service, folders),
    classifyPaperTool(service, folders),
    parseReferencesTool(service),
    searchCorpusTool(corpora),
  ];
  const instructions = `Reads scholarly papers in these folders, where a relative path is looked for in turn: ${folders.join(', ')}.`;
  // The handlers are set directly, since the SDK's `registerTool` takes only Zod schemas and ours are JSON Schema.
  const { server } = new McpServer(
    { name: 'papersift', version: packageVersion() },
    { capabilities: { tools: {} }, instructions },
  );
  const annotations = { readOnlyHint: true, openWorldHint: false };
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema, annotations })),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (tool) return callTool(tool, params.arguments ?? {}, signal);
    throw new McpError(ErrorCode.InvalidParams, `There is no tool "${params.name}".`);
  });
  try {
    await server.connect(new StdioServerTransport());
    await finished(process.stdin, { writable: false });
  } finally {
    await server.close();
    await corpora.close();
  }
}

import type { Command } from 'commander';
import { addSettings, READER_SETTINGS, withService } from './options.js';

export function addMcp(program: Command): void {
  const command = program
    .command('mcp')
    .description('let an assistant read papers, by the Model Context Protocol on standard input and output')
    .argument('[folders...]', 'the folders whose files it may read (default: the current one)');
  addSettings(command, READER_SETTINGS).action(async (folders: string[], flags: object) => {
    const { serveMcp } = await import('../mcp/server.js');
    await withService(flags, { readOnly: true }, (service) => serveMcp(service, folders.length > 0 ? folders : ['.']));
  });
}

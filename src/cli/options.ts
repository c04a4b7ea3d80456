// What the commands share: settings as flags, and a service that lasts for one command.

import { type Command, Option } from 'commander';
import { openService, type Service, type ServiceOptions } from '../runtime/service.js';
import { resolveSettings, type Settings, SettingsSchema, toFlagName, toVariableName } from '../runtime/settings.js';
import { PATIENCE_MS } from '../runtime/store/database.js';

type SettingName = keyof Settings;

export const SETTING_NAMES = Object.keys(SettingsSchema.properties) as SettingName[];

export const READER_SETTINGS: readonly SettingName[] = [
  'dataDir',
  'workers',
  'maxPdfBytes',
  'maxTextBytes',
  'pdfTimeout',
  'pdfMemoryMb',
];

export function addSettings(command: Command, names: readonly SettingName[]): Command {
  for (const name of names) {
    const { type, description, default: defaultValue } = SettingsSchema.properties[name];
    const help = `${description}${defaultValue === undefined ? '' : ` (default: ${defaultValue})`} [${toVariableName(name)}]`;
    command.addOption(new Option(`${toFlagName(name)} <${type === 'string' ? 'text' : 'number'}>`, help));
  }
  return command;
}

export function settingsFromFlags(flags: object): Settings {
  const settingFlags = Object.entries(flags).filter(([name]) => SETTING_NAMES.includes(name as SettingName));
  return resolveSettings(Object.fromEntries(settingFlags), process.env);
}

export async function withService(
  flags: object,
  options: ServiceOptions,
  use: (service: Service) => Promise<void> | void,
): Promise<void> {
  const service = await openService(settingsFromFlags(flags), { patienceMs: PATIENCE_MS.command, ...options });
  try {
    await use(service);
  } finally {
    await service.close();
  }
}

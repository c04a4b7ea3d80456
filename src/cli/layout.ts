import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { writeLayoutReport } from '../core/evaluate/layout-report.js';
import { readAllBytes } from '../core/input/chunks.js';
import { identifyUpload } from '../core/input/upload.js';
import { PapersiftError } from '../core/paper/errors.js';
import { type OcrOptions, pickOcrOptions } from '../core/paper/ocr-options.js';
import { createReaders } from '../runtime/dispatch/readers.js';
import { addReadFlags, createFileSource } from './files.js';
import { addSettings, settingsFromFlags } from './options.js';
import { print } from './terminal.js';

async function drawLayout(file: string, flags: OcrOptions & { out: string }): Promise<void> {
  const settings = settingsFromFlags(flags);
  const upload = await identifyUpload(await readAllBytes(createFileSource(file, undefined).chunks), {}, settings);
  if (upload.kind !== 'pdf')
    throw new PapersiftError('unsupported_type', `${file} is no PDF, and only a PDF has a layout.`);
  const readers = createReaders(settings);
  try {
    const { paper, pages = [] } = await readers.run('pdf.read', {
      bytes: upload.bytes,
      depth: 'whole',
      ...pickOcrOptions(flags),
      withPages: true,
    });
    await writeFile(
      flags.out,
      writeLayoutReport(
        basename(file),
        pages,
        paper.warnings.map(({ message }) => message),
      ),
    );
  } finally {
    await readers.close();
  }
  await print(`Open ${flags.out} in a browser.`);
}

export function addLayout(program: Command): void {
  const command = program
    .command('layout')
    .description("draw a PDF's pages with each line coloured by its label")
    .argument('<file>', 'a PDF')
    .requiredOption('--out <file>', 'the HTML page to write');
  addSettings(addReadFlags(command, ['ocr', 'ocrLanguage']), ['maxPdfBytes', 'pdfTimeout', 'pdfMemoryMb']).action(
    drawLayout,
  );
}

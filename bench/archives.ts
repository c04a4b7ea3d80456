// Imports archives of 200 MB and 2 GB. Time should grow tenfold, and memory not at all.
import { randomBytes } from 'node:crypto';
import { createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Zip, ZipPassThrough } from 'fflate';
import { pack } from 'tar-stream';
import { packagePath } from '#src/runtime/package-files.js';
import { arxiv, type Bench, cost, show } from './measure.js';

type Files = Iterable<[name: string, bytes: Buffer]>;

const PAGE_BYTES = 2 ** 19;

/** Landing pages, each made large by an image in its body. */
function* pages(bench: Bench, megabytes: number): Files {
  const image = `<img src="data:;base64,${randomBytes(0.75 * PAGE_BYTES).toString('base64')}">`;
  const meta = (name: string, text: string): string =>
    `<meta name="citation_${name}" content="${text.replace(/["<&]/g, ' ')}">`;
  for (const [i, { title, abstract }] of arxiv(bench, 'test')
    .slice(0, (megabytes * 2 ** 20) / PAGE_BYTES)
    .entries())
    yield [`${i}.html`, Buffer.from(`<html>${meta('title', title)}${meta('abstract', abstract)}${image}`)];
}

const WRITERS: Record<string, (files: Files) => AsyncIterable<Uint8Array> | Iterable<Uint8Array>> = {
  *zip(files) {
    const chunks: Uint8Array[] = [];
    const zip = new Zip((_, chunk) => chunks.push(chunk));
    for (const [name, bytes] of files) {
      const member = new ZipPassThrough(name);
      zip.add(member);
      member.push(bytes, true);
      yield* chunks.splice(0);
    }
    zip.end();
    yield* chunks;
  },
  tar(files) {
    const tar = pack();
    void (async (): Promise<void> => {
      for (const [name, bytes] of files) await new Promise((resolve) => tar.entry({ name }, bytes, resolve));
      tar.finalize();
    })();
    return tar as AsyncIterable<Uint8Array>;
  },
  *warc(files) {
    for (const [name, bytes] of files) {
      const head = `WARC/1.0\r\nWARC-Type: resource\r\nWARC-Target-URI: https://example.org/${name}\r\nContent-Length: ${bytes.length}\r\n\r\n`;
      yield Buffer.concat([Buffer.from(head), bytes, Buffer.from('\r\n\r\n')]);
    }
  },
};

export async function archives(bench: Bench): Promise<void> {
  for (const [kind, write] of Object.entries(WRITERS)) {
    const costs = [];
    for (const megabytes of [200, 2000]) {
      const [file, data] = [`crawl.${kind}`, `${kind}-${megabytes}`].map((name) => join(bench.scratch, name));
      await pipeline(Readable.from(write(pages(bench, megabytes))), createWriteStream(file));
      costs.push(
        await cost(
          process.execPath,
          packagePath('dist/cli/main.js'),
          'import',
          'crawl',
          file,
          '--unlabelled',
          '--data-dir',
          data,
        ),
      );
      rmSync(file);
    }
    const [small, large] = costs;
    show(`importing a 2 GB ${kind}`, {
      ...large,
      'time over 200 MB': large.seconds / small.seconds,
      'memory over 200 MB': large.mb / small.mb,
    });
  }
}

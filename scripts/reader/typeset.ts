// Typesets made-up papers with pdfLaTeX.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import { seededRandom } from '#src/core/metrics/random.js';
import { sha256 } from '#src/core/records/ids.js';
import type { Gold } from './gold.js';
import { Manuscript, type Stock } from './manuscript.js';
import { CLASSES, inClass } from './tex-classes.js';
import { inHouseStyle } from './tex-house.js';
import { inPlainStyle } from './tex-plain.js';

const PAPERS_PER_CLASS_OPTION = 2;
const HOUSE_STYLES = 360;
const PLAIN_PAPERS = 500;

export interface TypesetPaper {
  publisher: string;
  gold: Gold;
  path: string;
}

/**
 * Runs pdfLaTeX and returns the PDF's path. Results are cached by the source's hash. A source with errors is typeset as
 * far as possible.
 */
async function typeset(tex: string, cache: string): Promise<string> {
  const name = sha256(tex).slice(0, 16);
  if (!existsSync(join(cache, `${name}.log`))) {
    writeFileSync(join(cache, `${name}.tex`), tex);
    const env = { ...process.env, SOURCE_DATE_EPOCH: '0', FORCE_SOURCE_DATE: '1' };
    const error = await new Promise<{ code?: unknown } | null>((resolve) =>
      execFile(
        'pdflatex',
        ['-interaction=batchmode', '-no-shell-escape', name],
        { cwd: cache, env, timeout: 60_000 },
        resolve,
      ),
    );
    if (error?.code === 'ENOENT')
      throw new Error('pdflatex is missing. docs/accuracy.md names the packages to install.');
  }
  return join(cache, `${name}.pdf`);
}

export function typesetPapers(stock: Stock, cache: string): Promise<TypesetPaper[]> {
  mkdirSync(cache, { recursive: true });
  const inClasses = CLASSES.flatMap((texClass) =>
    texClass.options.flatMap((options) =>
      Array.from({ length: PAPERS_PER_CLASS_OPTION }, () => ({
        publisher: texClass.publisher,
        write: (paper: Manuscript) => inClass(paper, texClass, options),
      })),
    ),
  );
  const jobs = [
    ...inClasses,
    ...Array.from({ length: HOUSE_STYLES }, (_, i) => ({ publisher: `house ${i}`, write: inHouseStyle })),
    ...Array.from({ length: PLAIN_PAPERS }, (_, i) => ({ publisher: `plain ${i}`, write: inPlainStyle })),
  ];
  return pMap(
    jobs,
    async ({ publisher, write }, seed): Promise<TypesetPaper> => {
      const paper = new Manuscript(stock, seededRandom(seed + 1));
      const path = await typeset(write(paper), cache);
      // A publisher's class prints its own journal, dates and DOI, so those are left out of the gold.
      const { title, authors, groups, parts, tables } = paper.gold;
      return {
        publisher,
        path,
        gold: seed < inClasses.length ? { title, authors, groups, parts, tables } : paper.gold,
      };
    },
    { concurrency: availableParallelism() },
  );
}

// Random runs of changes to a corpus, some overlapping, against a plain model of the rules in docs/corpora.md.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { exportChunks } from '../../../src/runtime/corpora/export.js';
import { rowsOfSources } from '../../../src/runtime/corpora/import-rows.js';
import { openService } from '../../../src/runtime/service.js';
import { resolveSettings } from '../../../src/runtime/settings.js';
import { ndjson, parseLines, scratchFolder } from '../../support/service.js';

const CORPUS = 'papers';
/** Two of these fill a chunk of an export, so that one can be stopped halfway. */
const PADDING = 'x'.repeat(40_000);
/** Three state an id, two share a row number, one has only a DOI, and one has nothing. */
const PAPERS = [
  { id: 'a', title: 'Finches of the northern islands' },
  { id: 'b', title: 'Granite under high pressure' },
  { id: 'c', title: 'Sailing ships in winter storms' },
  { id: '1', title: 'Wages and prices after a war' },
  { id: '1', title: 'Comets beyond the outer planets' },
  { doi: '10.1234/ferns', title: 'Ferns that grow in caves' },
  { title: 'Bees and their dances explained' },
];
const byTitle = (a, b) => (a.title < b.title ? -1 : 1);

/** The rules, on lists. A paper is known by its place in `PAPERS`. */
class Rules {
  imports = [];
  decisions = [];
  exists = false;

  editsOf(paper) {
    return this.imports.flatMap(({ edits }) => edits.get(paper) ?? []);
  }

  has(paper) {
    return this.editsOf(paper).some(({ isWhole }) => isWhole);
  }

  records() {
    return [...PAPERS.keys()]
      .filter((paper) => this.has(paper))
      .map((paper) => {
        const edits = this.editsOf(paper);
        const decided = this.decisions.findLast((decision) => decision.paper === paper);
        const labels = decided?.labels ?? edits.findLast((edit) => edit.labels)?.labels ?? [];
        const note = edits.flatMap(({ notes }) => notes).findLast((it) => it !== '');
        return { title: PAPERS[paper].title, labels, note: note ?? null };
      })
      .sort(byTitle);
  }

  /** How many rows go in. */
  add(id, rows) {
    const edits = new Map();
    let taken = 0;
    for (const { paper, note, labels } of rows) {
      if (labels.length === 0 && !this.has(paper) && !edits.has(paper)) continue;
      const edit = edits.get(paper) ?? { notes: [], isWhole: false };
      edits.set(paper, edit);
      if (note !== undefined) edit.notes.push(note);
      if (labels.length > 0) edit.labels = [...new Set([...(edit.labels ?? []), ...labels])].sort();
      edit.isWhole ||= labels.length > 0;
      taken++;
    }
    if (taken > 0) this.imports.push({ id, edits });
    this.exists ||= taken > 0;
    return taken;
  }

  undo(id) {
    this.imports = this.imports.filter((it) => it.id !== id);
    for (const paper of PAPERS.keys()) if (!this.has(paper)) this.dropEdits(paper);
  }

  dropEdits(paper) {
    for (const { edits } of this.imports) edits.delete(paper);
  }
}

class World {
  dataDir = scratchFolder();
  uploads = [];
  exports = [];

  async open() {
    this.service = await openService(resolveSettings({ dataDir: this.dataDir }, {}), { shipped: null });
  }

  /** Its rows have all been sent, and its end comes when `end` is called. */
  upload(text, dryRun = false) {
    const { service } = this;
    let end = (_error?) => {};
    const ended = new Promise((resolve, reject) => {
      end = (error) => (error ? reject(error) : resolve());
    });
    ended.catch(() => {});
    async function* chunks() {
      yield Buffer.from(text);
      await ended;
    }
    async function* rows() {
      yield* rowsOfSources([{ chunks: chunks() }], service.reader, {});
    }
    return { end, report: service.importRows(CORPUS, rows(), { dryRun }).catch((error) => error) };
  }

  async exported(chunks = exportChunks(this.service.corpora, CORPUS), text = '') {
    for await (const chunk of chunks) text += chunk;
    return parseLines(text);
  }

  async idOf(paper) {
    return (await this.exported()).find(({ title }) => title === PAPERS[paper].title).id;
  }

  async close() {
    for (const { end, report } of this.uploads.splice(0)) {
      end(new Error('The connection broke.'));
      await report;
    }
    for (const { chunks } of this.exports.splice(0)) await chunks.return();
    await this.service.close();
  }
}

const essence = (records) =>
  records.map(({ title, labels, note }) => ({ title, labels, note: note || null })).sort(byTitle);
const textOf = (rows) =>
  ndjson(
    rows.map(({ paper, note, labels }) => ({ ...PAPERS[paper], padding: PADDING, note, label: labels.join(';') })),
  );

function expectReport(report, rules, rows) {
  const taken = rules.add(report.importId, rows);
  if (taken === 0) expect(report.code).toBe('invalid_corpus');
  else expect([report.added + report.updated, report.skipped]).toEqual([taken, rows.length - taken]);
}

const command = (name, values, check, run) =>
  fc.tuple(...values).map((given) => ({
    check: (rules) => check(rules, ...given),
    async run(rules, world) {
      await run(rules, world, ...given);
      expect(world.service.corpora.names()).toEqual(rules.exists ? [CORPUS] : []);
      if (!rules.exists) return;
      const records = rules.records();
      expect(essence(await world.exported())).toEqual(records);
      expect(world.service.corpora.summary(CORPUS)).toMatchObject({
        papers: records.length,
        unlabelled: records.filter(({ labels }) => labels.length === 0).length,
      });
    },
    toString: () => `${name}(${JSON.stringify(given)})`,
  }));

const always = () => true;
const paper = fc.nat(PAPERS.length - 1);
const labels = fc.subarray(['x', 'y', 'z'], { maxLength: 2 });
const rows = fc.array(fc.record({ paper, labels, note: fc.constantFrom(undefined, '', null, 'one', 'two') }), {
  minLength: 1,
  maxLength: 5,
});
const pick = (list, number) => list[number % list.length];

const importing = command('import', [rows], always, async (rules, world, given) => {
  const { end, report } = world.upload(textOf(given));
  end();
  expectReport(await report, rules, given);
});
const deciding = command(
  'decide',
  [paper, labels],
  // The two that share a row number may swap ids when they are undone and imported again.
  (rules, which) => rules.has(which) && PAPERS[which].id !== '1',
  async (rules, world, which, given) => {
    const [{ decisionId }] = await world.service.decide(CORPUS, {
      decisions: [{ id: await world.idOf(which), labels: given }],
    });
    rules.decisions.push({ decisionId, paper: which, labels: given });
  },
);

const COMMANDS = [
  importing,
  importing,
  deciding,
  deciding,
  command('dryRun', [rows], always, async (_, world, given) => {
    const { end, report } = world.upload(textOf(given), true);
    end();
    await report;
  }),
  command('beginImport', [rows], always, async (_, world, given) => {
    world.uploads.push({ ...world.upload(textOf(given)), given });
  }),
  command('endImports', [], always, async (rules, world) => {
    // They end at once, and count in the order in which they got the corpus's lock.
    const uploads = world.uploads.splice(0).filter(({ given, end }) => {
      const isSure = given.some((row) => row.labels.length > 0);
      end(isSure ? undefined : new Error('The connection broke.'));
      return isSure;
    });
    const reports = await Promise.all(uploads.map(async ({ report, given }) => ({ report: await report, given })));
    for (const { report, given } of reports.sort((a, b) => a.report.importId - b.report.importId))
      expectReport(report, rules, given);
  }),
  command(
    'undoImport',
    [fc.nat()],
    (rules) => rules.imports.length > 0,
    async (rules, world, number) => {
      rules.undo(await world.service.corpora.undo(CORPUS, pick(rules.imports, number).id));
    },
  ),
  command(
    'undoDecision',
    [fc.nat()],
    (rules) => rules.decisions.length > 0,
    async (rules, world, number) => {
      const undone = pick(rules.decisions, number);
      await world.service.corpora.decisions(CORPUS).undo(undone.decisionId);
      rules.decisions = rules.decisions.filter((decision) => decision !== undone);
    },
  ),
  command(
    'deletePaper',
    [paper],
    (rules, which) => rules.has(which),
    async (rules, world, which) => {
      await world.service.corpora.removePaper(CORPUS, await world.idOf(which));
      rules.dropEdits(which);
      rules.decisions = rules.decisions.filter((decision) => decision.paper !== which);
    },
  ),
  command(
    'deleteCorpus',
    [fc.nat(3)],
    (rules, chance) => rules.exists && chance === 0,
    async (rules, world) => {
      await world.service.corpora.remove(CORPUS);
      Object.assign(rules, new Rules());
    },
  ),
  command(
    'beginExport',
    [],
    (rules) => rules.exists,
    async (rules, world) => {
      const chunks = exportChunks(world.service.corpora, CORPUS);
      world.exports.push({ chunks, start: (await chunks.next()).value ?? '', wanted: rules.records() });
    },
  ),
  command('endExports', [], always, async (_, world) => {
    for (const { chunks, start, wanted } of world.exports.splice(0))
      expect(essence(await world.exported(chunks, start))).toEqual(wanted);
  }),
  command(
    'importExport',
    [],
    (rules) => rules.records().length > 0,
    async (_, world) => {
      const before = await world.exported();
      const { end, report } = world.upload(ndjson(before));
      end();
      expect(await report).toMatchObject({ added: 0, relabelled: 0, skipped: 0, warnings: [] });
      expect(await world.exported()).toEqual(before);
      await world.service.corpora.undo(CORPUS, (await report).importId);
    },
  ),
  command('restart', [], always, async (_, world) => {
    await world.close();
    await world.open();
  }),
];

it('keeps what the rules say, through imports, decisions, undos, deletions, exports and restarts', () =>
  fc.assert(
    fc.asyncProperty(fc.commands(COMMANDS, { maxCommands: 50, size: 'max' }), async (commands) => {
      const world = new World();
      await world.open();
      await fc.asyncModelRun(() => ({ model: new Rules(), real: world }), commands).finally(() => world.close());
    }),
    { numRuns: Number(process.env.RUNS ?? 40) },
  ));

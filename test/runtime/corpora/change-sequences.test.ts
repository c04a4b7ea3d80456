// Random runs of changes to a corpus, some overlapping, against a plain model of the rules in docs/corpora.md.
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { exportChunks } from '../../../src/runtime/corpora/export.js';
import { readImportRows } from '../../../src/runtime/corpora/import-rows.js';
import { openService } from '../../../src/runtime/service.js';
import { resolveSettings } from '../../../src/runtime/settings.js';
import { ndjson, parseLines, scratchFolder } from '../../support/service.js';

const CORPUS = 'papers';
/** Two padded papers fill a chunk of an export, so that an export can be paused halfway. */
const PADDING = 'x'.repeat(40_000);
/** Three papers state an id, two share a row number, one has only a DOI, and one has no identifier. */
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

/** The reference model: the rules of a corpus, on plain lists. A paper is identified by its index in `PAPERS`. */
class Rules {
  imports = [];
  decisions = [];
  exists = false;
  /** For each export that has been taken, the papers as they stood at that time. */
  copies = [];
  clock = 0;

  listEdits(paper) {
    return this.imports.flatMap(({ edits }) => edits.get(paper) ?? []);
  }

  has(paper) {
    return this.listEdits(paper).some(({ isWhole }) => isWhole);
  }

  records() {
    return [...PAPERS.keys()]
      .filter((paper) => this.has(paper))
      .map((paper) => {
        const edits = this.listEdits(paper);
        const labels = this.decisions
          .filter((decision) => decision.paper === paper)
          .reduce(
            (before, decision) => decision.labels ?? before.filter((label) => !decision.not.includes(label)),
            edits.findLast((edit) => edit.labels)?.labels ?? [],
          );
        const note = edits.flatMap(({ notes }) => notes).findLast((it) => it !== '');
        return { title: PAPERS[paper].title, labels, note: note ?? null };
      })
      .sort(byTitle);
  }

  /** Applies an import, and returns how many of its rows were taken. */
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
    if (taken > 0) this.imports.push({ id, edits, time: ++this.clock });
    this.exists ||= taken > 0;
    return taken;
  }

  /** Merges the cells that were changed in a copy of an export, and gives how many papers were in conflict. */
  merge(id, exported, rows) {
    const [edits, stored] = [new Map(), this.records()];
    let conflicts = 0;
    for (const { paper, ...edited } of rows.filter((row) => this.has(row.paper))) {
      const [base, now] = [exported, stored].map((all) => all.find(({ title }) => title === PAPERS[paper].title));
      const differ = (part, one, other) => `${one[part] ?? ''}` !== `${other[part] ?? ''}`;
      const changed = Object.keys(edited).filter((part) => differ(part, edited, base) && differ(part, edited, now));
      const applied = changed.filter((part) => !differ(part, base, now));
      conflicts += Number(applied.length < changed.length);
      const notes = applied.includes('note') ? [edited.note || null] : [];
      edits.set(paper, { notes, labels: applied.includes('labels') ? edited.labels : undefined });
    }
    this.imports.push({ id, edits, time: ++this.clock });
    return conflicts;
  }

  /** A paper that loses its text keeps its other edits and decisions, which count again once the text is back. */
  undo(id) {
    this.imports = this.imports.filter((it) => it.id !== id);
  }

  dropEdits(paper) {
    for (const { edits } of this.imports) edits.delete(paper);
  }
}

/** The real service, with the uploads and exports that are under way. */
class RealCorpus {
  dataDir = scratchFolder();
  uploads = [];
  exports = [];
  copies = [];

  async open() {
    this.service = await openService(resolveSettings({ dataDir: this.dataDir }, {}), { shipped: null });
  }

  /** Starts an import that has received all its rows, but whose stream stays open until `end` is called. */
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
      yield* readImportRows([{ chunks: chunks() }], service.reader, {});
    }
    return { end, report: service.importRows(CORPUS, rows(), { dryRun }).catch((error) => error) };
  }

  async exported(chunks = exportChunks(this.service.corpora, CORPUS), text = '') {
    for await (const chunk of chunks) text += chunk;
    return parseLines(text);
  }

  async findId(paper) {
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
const writeRows = (rows) =>
  ndjson(
    rows.map(({ paper, note, labels }) => ({ ...PAPERS[paper], padding: PADDING, note, label: labels.join(';') })),
  );

function expectReport(report, rules, rows) {
  const taken = rules.add(report.importId, rows);
  if (taken === 0) expect(report.code).toBe('invalid_corpus');
  else expect([report.added + report.updated, report.skipped]).toEqual([taken, rows.length - taken]);
}

/** The commands that no run has reached yet, because they were not drawn or their precondition never held. */
const unreached = new Set();

function command(name, values, check, run) {
  unreached.add(name);
  return fc.tuple(...values).map((given) => ({
    check: (rules) => check(rules, ...given),
    async run(rules, real) {
      unreached.delete(name);
      await run(rules, real, ...given);
      expect(real.service.corpora.names()).toEqual(rules.exists ? [CORPUS] : []);
      if (!rules.exists) return;
      const records = rules.records();
      expect(essence(await real.exported())).toEqual(records);
      expect(real.service.corpora.summary(CORPUS)).toMatchObject({
        papers: records.length,
        unlabelled: records.filter(({ labels }) => labels.length === 0).length,
      });
    },
    toString: () => `${name}(${JSON.stringify(given)})`,
  }));
}

const always = () => true;
const paper = fc.nat(PAPERS.length - 1);
const labels = fc.subarray(['x', 'y', 'z'], { maxLength: 2 });
const rows = fc.array(fc.record({ paper, labels, note: fc.constantFrom(undefined, '', null, 'one', 'two') }), {
  minLength: 1,
  maxLength: 5,
});
const pick = (list, number) => list[number % list.length];

const importing = command('import', [rows], always, async (rules, real, given) => {
  const { end, report } = real.upload(writeRows(given));
  end();
  expectReport(await report, rules, given);
});
const deciding = command(
  'decide',
  [paper, labels, fc.boolean()],
  // The two papers that share a row number may swap ids when they are undone and imported again.
  (rules, which) => rules.has(which) && PAPERS[which].id !== '1',
  async (rules, real, which, given, saysNo) => {
    const verdict = saysNo && given.length > 0 ? { not: given } : { labels: given };
    const [{ decisionId }] = await real.service.decide(CORPUS, {
      decisions: [{ id: await real.findId(which), ...verdict }],
    });
    rules.decisions.push({ decisionId, paper: which, ...verdict, time: ++rules.clock });
  },
);

/** Edits to an export. They name each paper at most once, and neither of the two papers that may swap ids. */
const editedRows = fc.uniqueArray(
  fc.record(
    { paper: fc.constantFrom(0, 1, 2, 5, 6), labels, note: fc.constantFrom('', 'one', 'three') },
    { requiredKeys: ['paper'] },
  ),
  { selector: (row) => row.paper, minLength: 2 },
);
const rowsIn = (rules, copy, given) =>
  given.filter(({ paper }) => pick(rules.copies, copy).some(({ title }) => title === PAPERS[paper].title));

const takingCopy = command(
  'takeCopy',
  [fc.constantFrom('ndjson', 'csv')],
  (rules) => rules.records().length > 0,
  async (rules, real, format) => {
    let text = '';
    for await (const chunk of exportChunks(real.service.corpora, CORPUS, format)) text += chunk;
    const records =
      format === 'csv'
        ? parse(text, { columns: true, bom: true })
        : text
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line));
    real.copies[rules.copies.push(rules.records()) - 1] = { format, records };
  },
);
const returningCopy = command(
  'returnCopy',
  [fc.nat(), editedRows],
  (rules, copy, given) => rules.copies.length > 0 && rowsIn(rules, copy, given).some(({ paper }) => rules.has(paper)),
  async (rules, real, copy, given) => {
    const [{ format, records }, rows] = [real.copies[copy % rules.copies.length], rowsIn(rules, copy, given)];
    const edited = rows.map(({ paper, labels, note }) => ({
      ...records.find(({ title }) => title === PAPERS[paper].title),
      ...(labels && { labels: format === 'csv' ? labels.join('; ') : labels }),
      ...(note !== undefined && { note }),
    }));
    const { end, report } = real.upload(format === 'csv' ? stringify(edited, { header: true }) : ndjson(edited));
    end();
    const { importId, added, skipped, warnings } = await report;
    expect([added, skipped, warnings.filter(({ code }) => code === 'edit_conflict').length]).toEqual([
      0,
      rows.filter(({ paper }) => !rules.has(paper)).length,
      rules.merge(importId, pick(rules.copies, copy), rows),
    ]);
  },
);

const COMMANDS = [
  importing,
  importing,
  deciding,
  deciding,
  takingCopy,
  returningCopy,
  returningCopy,
  command(
    'undoLatest',
    [],
    (rules) => rules.imports.length + rules.decisions.length > 0,
    async (rules, real) => {
      const { corpora } = real.service;
      const [latest] = [...rules.imports, ...rules.decisions].sort((a, b) => b.time - a.time);
      expect(corpora.latestChange(CORPUS)).toEqual(
        latest.edits ? { importId: latest.id } : { decisionId: latest.decisionId },
      );
      if (latest.edits) rules.undo(await corpora.undo(CORPUS, latest.id));
      else await corpora.decisions(CORPUS).undo(latest.decisionId);
      rules.decisions = rules.decisions.filter((decision) => decision !== latest);
    },
  ),
  command('dryRun', [rows], always, async (_, real, given) => {
    const { end, report } = real.upload(writeRows(given), true);
    end();
    await report;
  }),
  command('beginImport', [rows], always, async (_, real, given) => {
    real.uploads.push({ ...real.upload(writeRows(given)), given });
  }),
  command('endImports', [], always, async (rules, real) => {
    // The uploads end together, and count in the order in which they got the corpus's lock.
    const uploads = real.uploads.splice(0).filter(({ given, end }) => {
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
    async (rules, real, number) => {
      rules.undo(await real.service.corpora.undo(CORPUS, pick(rules.imports, number).id));
    },
  ),
  command(
    'undoDecision',
    [fc.nat()],
    (rules) => rules.decisions.length > 0,
    async (rules, real, number) => {
      const undone = pick(rules.decisions, number);
      await real.service.corpora.decisions(CORPUS).undo(undone.decisionId);
      rules.decisions = rules.decisions.filter((decision) => decision !== undone);
    },
  ),
  command(
    'deletePaper',
    [paper],
    (rules, which) => rules.has(which),
    async (rules, real, which) => {
      await real.service.corpora.removePaper(CORPUS, await real.findId(which));
      rules.dropEdits(which);
      rules.decisions = rules.decisions.filter((decision) => decision.paper !== which);
    },
  ),
  command(
    'deleteCorpus',
    [fc.nat(3)],
    (rules, chance) => rules.exists && chance === 0,
    async (rules, real) => {
      await real.service.corpora.remove(CORPUS);
      Object.assign(rules, new Rules());
    },
  ),
  command(
    'beginExport',
    [],
    (rules) => rules.exists,
    async (rules, real) => {
      const chunks = exportChunks(real.service.corpora, CORPUS);
      real.exports.push({ chunks, start: (await chunks.next()).value ?? '', wanted: rules.records() });
    },
  ),
  command('endExports', [], always, async (_, real) => {
    for (const { chunks, start, wanted } of real.exports.splice(0))
      expect(essence(await real.exported(chunks, start))).toEqual(wanted);
  }),
  command(
    'importExport',
    [],
    (rules) => rules.records().length > 0,
    async (rules, real) => {
      const before = await real.exported();
      let text = '';
      for await (const chunk of exportChunks(real.service.corpora, CORPUS)) text += chunk;
      const { end, report } = real.upload(text);
      end();
      expect(await report).toMatchObject({ added: 0, relabelled: 0, skipped: 0, warnings: [] });
      expect(await real.exported()).toEqual(before);
      rules.merge((await report).importId, [], []);
    },
  ),
  command('restart', [], always, async (_, real) => {
    await real.close();
    await real.open();
  }),
];

it('keeps what the rules say, through imports, decisions, undos, deletions, edited exports and restarts', async () => {
  await fc.assert(
    fc.asyncProperty(fc.commands(COMMANDS, { maxCommands: 50, size: 'max' }), async (commands) => {
      const real = new RealCorpus();
      await real.open();
      await fc.asyncModelRun(() => ({ model: new Rules(), real }), commands).finally(() => real.close());
    }),
    { numRuns: Number(process.env.RUNS ?? 40) },
  );
  expect([...unreached]).toEqual([]);
});

// Format 2 stored a paper's title and abstract with each decision, to recognise the paper if it was imported again
// after an undo. In format 3, a decision whose paper is gone points to a waiting paper, which holds only hashes of that
// text.
import { idAlias } from '../../core/records/ids.js';
import { computeTraces } from '../../core/records/traces.js';
import type { Connection } from './connection.js';

interface OldDecision {
  id: number;
  corpus: string;
  paper_id: string;
  paper: number | null;
  subject: string;
  labels: string;
  note: string | null;
  created_at: string;
}

/** Format 2 did not record which decisions came in one request. Decisions this close in time are taken to share one. */
const SAME_REQUEST_MS = 20;
const PAGE_ROWS = 1000;

export function convertDecisions(connection: Connection): void {
  const after = connection.prepare<[number], OldDecision>(
    `SELECT * FROM old_decisions WHERE id > ? ORDER BY id LIMIT ${PAGE_ROWS}`,
  );
  const addPaper = connection.prepare('INSERT INTO papers VALUES (NULL, ?, ?, 1, ?)');
  const addAlias = connection.prepare('INSERT INTO aliases VALUES (?, ?, ?)');
  const addDecision = connection.prepare("INSERT INTO decisions VALUES (?, ?, ?, ?, '[]', ?, ?, ?)");
  const waiting = new Map<string, number | bigint>();
  const waitingPaper = ({ corpus, paper_id: id, subject }: OldDecision): number | bigint => {
    const traces = JSON.stringify(computeTraces(JSON.parse(subject)));
    const key = JSON.stringify([corpus, id, traces]);
    const paper = waiting.get(key) ?? addPaper.run(corpus, id, traces).lastInsertRowid;
    if (!waiting.has(key)) addAlias.run(corpus, idAlias(id), paper);
    waiting.set(key, paper);
    return paper;
  };
  let latest = { request: 0, time: 0 };
  for (let page = after.all(0); page.length > 0; page = after.all(page[page.length - 1].id)) {
    for (const old of page) {
      const time = Date.parse(old.created_at);
      latest = { request: time - latest.time > SAME_REQUEST_MS ? old.id : latest.request, time };
      addDecision.run(
        old.id,
        old.corpus,
        old.paper ?? waitingPaper(old),
        old.labels,
        old.note,
        latest.request,
        old.created_at,
      );
    }
  }
  connection.exec('DROP TABLE old_decisions');
}

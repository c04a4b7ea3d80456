// Format 1 kept a whole copy of a paper for each import that changed it. Each copy becomes an edit, so that every import
// can still be undone.
import { type Fields, isBlank } from '../../core/records/fields.js';
import { firstFreeId, listRecordAliases, withoutOtherId } from '../../core/records/ids.js';
import type { Connection } from './connection.js';

interface Document {
  importId: number;
  /** Null where the import removed the paper. */
  labels: string | null;
  fields: string;
}

const KEYS_PER_PAGE = 1000;

/**
 * Turns a whole copy into a patch. A copy replaced the previous copy, so the patch sets each field it lacks to null.
 */
function toPatch(earlier: Fields, copy: Fields): Fields {
  const lost = Object.keys(earlier).filter((name) => !isBlank(earlier[name]) && isBlank(copy[name]));
  return { ...copy, ...Object.fromEntries(lost.map((name) => [name, null])) };
}

function createConverter(connection: Connection): (corpus: string, documents: readonly Document[]) => void {
  const isTaken = connection.prepare('SELECT 1 FROM papers WHERE corpus = ? AND id = ?');
  const addPaper = connection.prepare('INSERT INTO papers (corpus, id) VALUES (?, ?)');
  const addRecord = connection.prepare('INSERT INTO records (fields) VALUES (?)');
  const addEdit = connection.prepare('INSERT INTO edits VALUES (?, ?, ?, ?, ?, NULL)');
  const addAlias = connection.prepare('INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)');
  return (corpus, documents) => {
    const latest = documents.findLast(({ labels }) => labels !== null);
    if (!latest) return;
    const id = firstFreeId(JSON.parse(latest.fields), (wanted) => !isTaken.get(corpus, wanted));
    const paper = addPaper.run(corpus, id).lastInsertRowid;
    let earlier: Fields = {};
    for (const { importId, labels, fields } of documents) {
      if (labels === null) {
        addEdit.run(paper, importId, 'removal', null, null);
        continue;
      }
      const copy = withoutOtherId(JSON.parse(fields), id);
      const record = addRecord.run(JSON.stringify(toPatch(earlier, copy))).lastInsertRowid;
      addEdit.run(paper, importId, 'text', record, labels);
      for (const alias of listRecordAliases(copy, id)) addAlias.run(corpus, alias, paper);
      earlier = copy;
    }
  };
}

export function convertDocuments(connection: Connection): void {
  const convert = createConverter(connection);
  // Keys made from an explicit id sort first, so a paper without an id cannot take an id that another paper states.
  const keysAfter = connection
    .prepare<[string, string], [string, string]>(
      `SELECT DISTINCT corpus, key FROM documents WHERE (corpus, key) > (?, ?) ORDER BY corpus, key LIMIT ${KEYS_PER_PAGE}`,
    )
    .raw();
  const selectDocuments = connection.prepare<[string, string], Document>(
    `SELECT import_id AS importId, documents.labels, fields FROM documents CROSS JOIN imports ON imports.id = import_id
     WHERE documents.corpus = ? AND key = ? AND finished_at IS NOT NULL ORDER BY import_id`,
  );
  for (let keys = keysAfter.all('', ''); keys.length > 0; keys = keysAfter.all(...keys[keys.length - 1]))
    for (const [corpus, key] of keys) convert(corpus, selectDocuments.all(corpus, key));
  connection.exec(`DROP TABLE documents;
    DELETE FROM imports WHERE finished_at IS NULL;
    UPDATE imports SET summary = json_object('papers', (SELECT count(*) FROM edits WHERE import_id = imports.id))`);
}

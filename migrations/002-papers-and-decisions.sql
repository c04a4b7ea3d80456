-- src/runtime/store/migration-002.ts fills these tables from `documents`, in the same transaction.
DROP VIEW current_documents;
DROP VIEW finished_documents;

-- JSON: the command, the files and the counts that a corpus's history shows
ALTER TABLE imports ADD COLUMN summary TEXT NOT NULL DEFAULT '{}';
-- An unfinished import is alive for as long as its process holds the corpus's lock file.
ALTER TABLE imports DROP COLUMN touched_at;

CREATE TABLE papers (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus TEXT NOT NULL,
  id TEXT NOT NULL,
  UNIQUE (corpus, id)
) STRICT;

-- Edits of one paper that say the same share a record, so importing a file again takes little room.
CREATE TABLE records (
  id INTEGER PRIMARY KEY,
  -- JSON, in which a null removes its field. Empty once the paper is deleted.
  fields TEXT NOT NULL
) STRICT;

-- What one import said of one paper. A paper is the sum of its edits (src/core/records/merge.ts).
CREATE TABLE edits (
  paper INTEGER NOT NULL REFERENCES papers (number) ON DELETE CASCADE,
  import_id INTEGER NOT NULL REFERENCES imports (id),
  kind TEXT NOT NULL CHECK (kind IN ('text', 'patch', 'removal')),
  record INTEGER,
  -- JSON: a list of strings. Null leaves the labels as they are.
  labels TEXT,
  -- For the removal of a duplicate: the paper that stays in its place.
  kept INTEGER REFERENCES papers (number) ON DELETE CASCADE,
  PRIMARY KEY (paper, import_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX edits_by_import ON edits (import_id);
CREATE INDEX edits_by_kept ON edits (kept) WHERE kept IS NOT NULL;

-- What else a paper is found by: its DOI, its text's hash, its file's name (src/core/records/ids.ts).
CREATE TABLE aliases (
  corpus TEXT NOT NULL,
  alias TEXT NOT NULL,
  paper INTEGER NOT NULL REFERENCES papers (number) ON DELETE CASCADE,
  PRIMARY KEY (corpus, alias, paper)
) STRICT, WITHOUT ROWID;
CREATE INDEX aliases_by_paper ON aliases (paper);

CREATE TABLE decisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus TEXT NOT NULL,
  paper_id TEXT NOT NULL,
  -- Null while the paper's imports are undone. The decision counts again when the paper comes back.
  paper INTEGER REFERENCES papers (number) ON DELETE SET NULL,
  -- JSON: enough of the paper to tell it from another that takes its id
  subject TEXT NOT NULL,
  -- JSON: a list of strings
  labels TEXT NOT NULL,
  note TEXT,
  created_at TEXT NOT NULL
) STRICT;
CREATE INDEX decisions_by_paper ON decisions (paper);
CREATE INDEX decisions_by_paper_id ON decisions (corpus, paper_id);

CREATE VIEW finished_edits AS
  SELECT edits.* FROM edits CROSS JOIN imports ON imports.id = import_id WHERE finished_at IS NOT NULL;

-- The papers that a corpus has now. The latest decision outranks every import.
CREATE VIEW current_papers AS
  SELECT number, corpus, id, coalesce(
    (SELECT labels FROM decisions WHERE paper = number ORDER BY decisions.id DESC LIMIT 1),
    (SELECT labels FROM finished_edits WHERE paper = number AND labels IS NOT NULL ORDER BY import_id DESC LIMIT 1),
    '[]'
  ) AS labels
  FROM papers
  WHERE (SELECT kind FROM finished_edits WHERE paper = number AND kind != 'patch' ORDER BY import_id DESC LIMIT 1) = 'text';

-- How a version was trained here.
CREATE TABLE trainings (
  model TEXT NOT NULL,
  version INTEGER NOT NULL,
  -- JSON: [{corpus, from}], one for each corpus that it learned from, in order
  steps TEXT NOT NULL,
  -- What it gave papers while they were held out, in the container of a model file (src/core/learn/gate/held-out.ts).
  held_out BLOB,
  PRIMARY KEY (model, version),
  FOREIGN KEY (model, version) REFERENCES versions (model, version) ON DELETE CASCADE
) STRICT;

-- Each version so far was made by one job, which names its corpus.
INSERT OR IGNORE INTO trainings (model, version, steps)
  SELECT versions.model, versions.version, json_array(json_object(
    'corpus', asked.value ->> 'corpus',
    'from', iif(asked.value ->> 'base' IS NULL, 'scratch', 'base')
  ))
  FROM jobs, json_each(request, '$.trainings') AS asked, json_each(result, '$.models') AS made, versions
  WHERE kind = 'retrain' AND asked.key = made.key
    AND versions.model = made.value ->> 'model' AND versions.version = made.value ->> 'version';

-- src/runtime/store/migration-003.ts moves the decisions, in the same transaction.
DROP VIEW current_papers;
DROP VIEW finished_edits;

-- A paper whose text was undone waits, with the labels and decisions that it was given, and gives up its id meanwhile.
CREATE TABLE new_papers (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus TEXT NOT NULL,
  id TEXT NOT NULL,
  is_waiting INTEGER NOT NULL DEFAULT 0,
  -- JSON: hashes of the text that it had (src/core/records/traces.ts)
  traces TEXT
) STRICT;
INSERT INTO new_papers (number, corpus, id) SELECT number, corpus, id FROM papers;
DROP TABLE papers;
ALTER TABLE new_papers RENAME TO papers;
CREATE UNIQUE INDEX papers_by_id ON papers (corpus, id) WHERE is_waiting = 0;
CREATE INDEX waiting_papers ON papers (corpus) WHERE is_waiting = 1;

-- JSON: the labels that the paper is known to lack. Null leaves them as they are.
ALTER TABLE edits ADD COLUMN lacks TEXT;
-- 1 where the labels are the keywords of the file.
ALTER TABLE edits ADD COLUMN are_keywords INTEGER NOT NULL DEFAULT 0;
-- A hash of the row as its file had it, whichever columns were taken.
ALTER TABLE edits ADD COLUMN row_hash TEXT;

-- Format 2 did not say where labels came from. A tagged record with no field for its keywords gave them as labels.
UPDATE edits SET are_keywords = 1 WHERE kind = 'text' AND labels IS NOT NULL AND EXISTS (
  SELECT 1 FROM records WHERE id = record AND json_valid(fields)
    AND coalesce(fields ->> 'TY', fields ->> 'PT', fields ->> 'RT') IS NOT NULL
    AND coalesce(fields ->> 'KW', fields ->> 'MH', fields ->> 'DE', fields ->> 'K1') IS NULL
) AND (SELECT json_array_length(labels) FROM imports WHERE id = import_id) > 2;

-- JSON: the scheme that it set, or null to unset it. It outranks that of earlier imports, and that in `corpora`.
ALTER TABLE imports ADD COLUMN scheme TEXT;
-- The latest decision when it finished, which puts imports and decisions in one order.
ALTER TABLE imports ADD COLUMN after_decision INTEGER NOT NULL DEFAULT 0;
UPDATE imports SET after_decision = coalesce((SELECT max(id) FROM decisions WHERE created_at < finished_at), 0);

DROP INDEX decisions_by_paper;
DROP INDEX decisions_by_paper_id;
ALTER TABLE decisions RENAME TO old_decisions;
CREATE TABLE decisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus TEXT NOT NULL,
  paper INTEGER NOT NULL REFERENCES papers (number) ON DELETE CASCADE,
  -- JSON: all of the paper's labels. Null for a decision that only says no.
  labels TEXT,
  -- JSON: the labels that the paper lacks
  lacks TEXT NOT NULL,
  note TEXT,
  -- The same for the decisions that came in one request, and higher for a later one.
  request INTEGER NOT NULL,
  created_at TEXT NOT NULL
) STRICT;
CREATE INDEX decisions_by_paper ON decisions (paper);
CREATE INDEX decisions_by_corpus ON decisions (corpus);
-- The number of an undone decision is never given again.
INSERT INTO sqlite_sequence SELECT 'decisions', seq FROM sqlite_sequence WHERE name = 'old_decisions';

-- The answers to requests that had an Idempotency-Key.
CREATE TABLE requests (
  corpus TEXT NOT NULL,
  key TEXT NOT NULL,
  -- A hash of what was asked.
  digest TEXT NOT NULL,
  -- JSON
  answer TEXT NOT NULL,
  created_at TEXT NOT NULL,
  PRIMARY KEY (corpus, key)
) STRICT;
CREATE INDEX requests_by_age ON requests (created_at);

CREATE VIEW finished_edits AS
  SELECT edits.* FROM edits CROSS JOIN imports ON imports.id = import_id WHERE finished_at IS NOT NULL;

-- The papers that a corpus has now.
CREATE VIEW current_papers AS
  SELECT number, corpus, id FROM papers WHERE is_waiting = 0
    AND (SELECT kind FROM finished_edits WHERE paper = number AND kind != 'patch' ORDER BY import_id DESC LIMIT 1) = 'text';

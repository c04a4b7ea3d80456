CREATE TABLE corpora (
  name TEXT PRIMARY KEY,
  -- JSON: {multiLabel?, labels: [{label, name}]}
  scheme TEXT,
  created_at TEXT NOT NULL
) STRICT;

-- An import writes its documents in many short transactions. They count only while `finished_at` is set.
CREATE TABLE imports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus TEXT NOT NULL,
  -- Empty once it is given up or undone, and its documents only wait to be deleted.
  touched_at TEXT NOT NULL,
  finished_at TEXT,
  -- JSON: the labels that it gave, as they are spelt
  labels TEXT NOT NULL DEFAULT '[]'
) STRICT;

-- A later import adds a row for a key and leaves the earlier one, so that it replaces a paper without losing it.
CREATE TABLE documents (
  import_id INTEGER NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
  corpus TEXT NOT NULL,
  key TEXT NOT NULL,
  -- JSON: a list of strings. Null where the import removed the paper.
  labels TEXT,
  -- JSON: the other fields, as they came
  fields TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX documents_by_key ON documents (corpus, key, import_id);
CREATE INDEX documents_by_import ON documents (import_id);

CREATE VIEW finished_documents AS
  SELECT documents.* FROM documents CROSS JOIN imports ON imports.id = import_id WHERE finished_at IS NOT NULL;

CREATE VIEW current_documents AS
  SELECT * FROM finished_documents AS document WHERE labels IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM finished_documents AS later
    WHERE later.corpus = document.corpus AND later.key = document.key AND later.import_id > document.import_id
  );

CREATE TABLE models (
  name TEXT PRIMARY KEY,
  -- Version numbers are never reused.
  last_version INTEGER NOT NULL,
  -- Null once the model is deleted.
  active_version INTEGER,
  -- 1 once an admin or a job chose the active version. A newer shipped one then arrives inactive.
  chosen INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE model_files (
  digest TEXT PRIMARY KEY,
  file BLOB NOT NULL
) STRICT;

CREATE TABLE versions (
  model TEXT NOT NULL REFERENCES models (name),
  version INTEGER NOT NULL,
  digest TEXT NOT NULL REFERENCES model_files (digest),
  origin TEXT NOT NULL CHECK (origin IN ('shipped', 'trained', 'imported')),
  parent INTEGER,
  -- JSON: a copy of the card in the file
  card TEXT NOT NULL,
  created_at TEXT NOT NULL,
  -- Little-endian 32-bit hashes of the ids and texts that it was trained on here.
  seen BLOB,
  PRIMARY KEY (model, version)
) STRICT;

-- The shipped files that were copied in, so that one that was deleted does not come back.
CREATE TABLE shipped (
  model TEXT NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (model, digest)
) STRICT;

CREATE TABLE jobs (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('queued', 'running', 'succeeded', 'failed', 'cancelled')),
  progress REAL NOT NULL DEFAULT 0,
  -- JSON, all three
  request TEXT NOT NULL,
  result TEXT,
  error TEXT,
  -- The run that holds the job, and when, in ms since 1970, it last said so. A silent run has died.
  run TEXT,
  heartbeat INTEGER,
  attempts INTEGER NOT NULL DEFAULT 0,
  created_at TEXT NOT NULL
) STRICT;
CREATE INDEX jobs_by_state ON jobs (state);

-- What a bulk job holds. It is written while the upload arrives, before the job itself is queued.
CREATE TABLE bulks (
  job TEXT PRIMARY KEY,
  -- In ms since 1970. Null while the job is queued or running.
  expires_at INTEGER
) STRICT;

-- A task is one file or some lines. Its row goes in the transaction that stores its results.
CREATE TABLE bulk_tasks (
  job TEXT NOT NULL REFERENCES bulks (job),
  -- How many of the job's papers come before it.
  start INTEGER NOT NULL,
  -- JSON: what the bytes are
  header TEXT NOT NULL,
  bytes BLOB NOT NULL,
  UNIQUE (job, start)
) STRICT;

CREATE TABLE bulk_results (
  job TEXT NOT NULL REFERENCES bulks (job),
  start INTEGER NOT NULL,
  papers INTEGER NOT NULL,
  errors INTEGER NOT NULL,
  -- NDJSON
  results TEXT NOT NULL,
  UNIQUE (job, start)
) STRICT;

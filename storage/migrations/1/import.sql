-- What each handoff file held whenever it was read, as fingerprints, so that
-- reading it again can do nothing, even after a purge.
CREATE TABLE imports (
    id       INTEGER PRIMARY KEY,
    source   TEXT    NOT NULL,
    worktree TEXT    NOT NULL,
    content  TEXT    NOT NULL,
    digest   TEXT    NOT NULL,
    gist     TEXT    NOT NULL,
    handoff  INTEGER NOT NULL
);
CREATE INDEX imports_by_source ON imports (source, id);

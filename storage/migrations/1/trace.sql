-- A purged run keeps its row, so that its id stays its own, but has no summary and no body.
CREATE TABLE traces (
    id       INTEGER PRIMARY KEY,
    identity TEXT    NOT NULL UNIQUE,
    since    BIGINT  NOT NULL,
    purged   INTEGER NOT NULL,
    summary  TEXT    NOT NULL,
    body     TEXT    NOT NULL
);

-- Runs of steps, named by their digest. A trace's body lists its own.
CREATE TABLE trace_parts (
    identity TEXT NOT NULL,
    name     TEXT NOT NULL,
    steps    TEXT NOT NULL,
    PRIMARY KEY (identity, name)
);

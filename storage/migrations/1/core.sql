-- Times are Unix milliseconds, flags are 0 or 1, and a body is JSON.

-- One row. Every write bumps version, which is also what readers poll.
CREATE TABLE baton (
    format  INTEGER NOT NULL,
    version BIGINT  NOT NULL
);
INSERT INTO baton (format, version) VALUES (0, 0);

CREATE TABLE events (
    seq        INTEGER PRIMARY KEY,
    at         BIGINT  NOT NULL,
    type       TEXT    NOT NULL,
    actor      TEXT    NOT NULL,
    run        TEXT    NOT NULL,
    door       TEXT    NOT NULL,
    relayed_by TEXT    NOT NULL,
    supervisor INTEGER NOT NULL,
    handoff    INTEGER NOT NULL,
    task       TEXT    NOT NULL,
    context    TEXT    NOT NULL,
    facts      TEXT    NOT NULL,
    purged     INTEGER NOT NULL
);
CREATE INDEX events_by_handoff ON events (handoff, seq);
CREATE INDEX events_by_context ON events (context, seq);
CREATE INDEX events_by_type ON events (type, at);

-- What people and agents wrote, apart from the events so that it can be purged.
CREATE TABLE texts (
    seq  INTEGER PRIMARY KEY,
    body TEXT NOT NULL
);

-- The event whose text holds each revision's packet.
CREATE TABLE revisions (
    handoff  INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    seq      INTEGER NOT NULL,
    PRIMARY KEY (handoff, revision)
);

-- Tasks, handoffs and entries are what replaying the events gives.
CREATE TABLE tasks (
    name      TEXT PRIMARY KEY,
    owner     TEXT NOT NULL,
    owner_run TEXT NOT NULL,
    body      TEXT NOT NULL
);

CREATE TABLE handoffs (
    id        INTEGER PRIMARY KEY,
    task      TEXT    NOT NULL,
    context   TEXT    NOT NULL,
    state     TEXT    NOT NULL,
    is_open   INTEGER NOT NULL,
    kind      TEXT    NOT NULL,
    giver     TEXT    NOT NULL,
    receiver  TEXT    NOT NULL,
    unsettled INTEGER NOT NULL,
    created   BIGINT  NOT NULL,
    since     BIGINT  NOT NULL,
    tally     TEXT    NOT NULL,
    body      TEXT    NOT NULL
);
CREATE INDEX handoffs_open ON handoffs (id) WHERE is_open = 1;
CREATE INDEX handoffs_unsettled ON handoffs (id) WHERE unsettled = 1;
CREATE INDEX handoffs_by_task ON handoffs (task, id);
CREATE INDEX handoffs_by_context ON handoffs (context, id);
CREATE INDEX handoffs_by_created ON handoffs (created);
CREATE INDEX handoffs_by_since ON handoffs (since);

CREATE TABLE entries (
    id          INTEGER PRIMARY KEY,
    context     TEXT    NOT NULL,
    handoff     INTEGER NOT NULL,
    kind        TEXT    NOT NULL,
    author      TEXT    NOT NULL,
    fingerprint TEXT    NOT NULL,
    live        INTEGER NOT NULL,
    pinned      INTEGER NOT NULL,
    body        TEXT    NOT NULL
);
CREATE INDEX entries_by_context ON entries (context, id);
CREATE INDEX entries_by_fingerprint ON entries (context, fingerprint, id);
CREATE INDEX entries_by_handoff ON entries (handoff);
CREATE INDEX entries_ended ON entries (id) WHERE live = 0;

CREATE TABLE unsaved (
    author  TEXT    NOT NULL,
    handoff INTEGER NOT NULL,
    body    TEXT    NOT NULL,
    PRIMARY KEY (author, handoff)
);

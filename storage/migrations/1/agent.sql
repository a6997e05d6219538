-- Which running agent read back which handoff. Whether it still holds the work is the handoff's to say.
CREATE TABLE ties (
    session   TEXT    NOT NULL,
    subagent  TEXT    NOT NULL,
    handoff   INTEGER NOT NULL,
    holder    TEXT    NOT NULL,
    run       TEXT    NOT NULL,
    read_back BIGINT  NOT NULL,
    reminded  INTEGER NOT NULL,
    PRIMARY KEY (session, subagent, handoff)
);

-- What hooks saw of work given to subagents. The body holds the brief and the report.
CREATE TABLE delegations (
    id        INTEGER PRIMARY KEY,
    session   TEXT   NOT NULL,
    tool_call TEXT   NOT NULL,
    subagent  TEXT   NOT NULL,
    active    BIGINT NOT NULL,
    body      TEXT   NOT NULL
);
CREATE INDEX delegations_by_session ON delegations (session, subagent);

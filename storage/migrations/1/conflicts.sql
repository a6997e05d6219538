-- What replaying the conflict events gives. A body points to its two sides and holds none of their text.
CREATE TABLE conflicts (
    id           INTEGER PRIMARY KEY,
    context      TEXT    NOT NULL,
    fingerprint  TEXT    NOT NULL,
    dismissed    INTEGER NOT NULL,
    first_entry  INTEGER NOT NULL,
    -- The second side is an entry, or else the packet of this handoff.
    second_entry INTEGER NOT NULL,
    packet_of    INTEGER NOT NULL,
    at           BIGINT  NOT NULL,
    body         TEXT    NOT NULL
);
CREATE INDEX conflicts_by_context ON conflicts (context, fingerprint);
CREATE INDEX conflicts_by_time ON conflicts (at);

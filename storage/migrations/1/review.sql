-- What reviewers have said of a handoff, a run or one of its boundaries. The id that does not apply is 0.
-- A boundary is named by its key, quoted, so that marks outlast a re-import. The body holds notes and reasons.
CREATE TABLE review_marks (
    trace    INTEGER NOT NULL,
    handoff  INTEGER NOT NULL,
    boundary TEXT    NOT NULL,
    position INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    value    TEXT    NOT NULL,
    at       BIGINT  NOT NULL,
    body     TEXT    NOT NULL,
    PRIMARY KEY (trace, handoff, boundary, position)
);
CREATE INDEX review_marks_by_kind ON review_marks (kind, at, value);

-- An event's words, under its seq as the docid.
CREATE TABLE search (
    docid INTEGER PRIMARY KEY,
    words TSVECTOR NOT NULL
);
CREATE INDEX search_by_words ON search USING gin (words);

-- An event's words, under its seq as the docid.
CREATE VIRTUAL TABLE search USING fts4(words, order=DESC);

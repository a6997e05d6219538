-- An event's words, under its seq as the docid.
-- Beginnings of words have indexes of their own; without one, a search reads every match before it gives the newest.
CREATE VIRTUAL TABLE search USING fts4(words, order=DESC, prefix='3,4,5,6');

-- Copies of this store that Baton made or restored from, so that a purge can name them.
CREATE TABLE backups (
    host TEXT   NOT NULL,
    path TEXT   NOT NULL,
    at   BIGINT NOT NULL,
    PRIMARY KEY (host, path)
);

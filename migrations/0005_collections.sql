CREATE TABLE collections (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    author_id   INTEGER REFERENCES users,
    -- Whether it holds the maps that the service came with.
    starter     INTEGER NOT NULL,
    maps        INTEGER NOT NULL DEFAULT 0,
    created_at  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    title       TEXT NOT NULL,
    description TEXT NOT NULL
) STRICT;

CREATE INDEX collections_by_author ON collections (author_id);
CREATE INDEX collections_of_starters ON collections (id) WHERE starter;

CREATE TABLE collection_maps (
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    map_id        INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    PRIMARY KEY (collection_id, position),
    UNIQUE (map_id, collection_id)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER member_added AFTER INSERT ON collection_maps BEGIN
    UPDATE collections SET maps = maps + 1 WHERE id = new.collection_id;
END;

CREATE TRIGGER member_removed AFTER DELETE ON collection_maps BEGIN
    UPDATE collections SET maps = maps - 1 WHERE id = old.collection_id;
END;

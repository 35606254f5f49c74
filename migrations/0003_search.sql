-- The words that find a map: folded by the service, with a space before and after each.
CREATE TABLE map_words (
    map_id INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE,
    words  TEXT NOT NULL
) STRICT;

-- Without an index of its length, a prefix costs as much as it has matches.
CREATE VIRTUAL TABLE search USING fts5 (
    words, content = map_words, content_rowid = map_id,
    tokenize = ascii, prefix = '2 3 4 5 6 7 8', detail = none, columnsize = 0
);

CREATE TRIGGER words_added AFTER INSERT ON map_words BEGIN
    INSERT INTO search (rowid, words) VALUES (new.map_id, new.words);
END;

CREATE TRIGGER words_removed AFTER DELETE ON map_words BEGIN
    INSERT INTO search (search, rowid, words) VALUES ('delete', old.map_id, old.words);
END;

CREATE TABLE map_tags (
    tag    TEXT NOT NULL,
    map_id INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    PRIMARY KEY (tag, map_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX map_tags_by_map ON map_tags (map_id);

CREATE TABLE tags (
    id       INTEGER PRIMARY KEY,
    tag      TEXT NOT NULL UNIQUE,
    maps     INTEGER NOT NULL,
    maps_key INTEGER AS ((min(maps, 8388607) << 40) | id)
) STRICT;

CREATE INDEX tags_by_maps ON tags (maps_key);

CREATE TRIGGER tag_added AFTER INSERT ON map_tags BEGIN
    INSERT INTO tags (tag, maps) VALUES (new.tag, 1) ON CONFLICT DO UPDATE SET maps = maps + 1;
END;

CREATE TRIGGER tag_removed AFTER DELETE ON map_tags BEGIN
    UPDATE tags SET maps = maps - 1 WHERE tag = old.tag;
    DELETE FROM tags WHERE tag = old.tag AND maps = 0;
END;

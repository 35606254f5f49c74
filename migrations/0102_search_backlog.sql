-- FTS5 writes a new segment at every savepoint, and each write of a commit has its own. So changes
-- wait here, and the writer hands them over together just before it commits.
CREATE TABLE search_backlog (
    id      INTEGER PRIMARY KEY,
    -- FTS5's: 'delete', or null to add.
    command TEXT,
    map_id  INTEGER NOT NULL,
    words   TEXT NOT NULL
) STRICT;

DROP TRIGGER words_added;
DROP TRIGGER words_removed;

CREATE TRIGGER words_added AFTER INSERT ON map_words BEGIN
    INSERT INTO search_backlog (map_id, words) VALUES (new.map_id, new.words);
END;

CREATE TRIGGER words_removed AFTER DELETE ON map_words BEGIN
    INSERT INTO search_backlog (command, map_id, words) VALUES ('delete', old.map_id, old.words);
END;

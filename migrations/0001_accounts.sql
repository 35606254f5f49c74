-- A column named *_key puts a list's order in one integer: the value sorted by, above 40 bits of
-- id. No two rows share one, so a page starts with one seek however many values tie.

CREATE TABLE users (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL COLLATE NOCASE UNIQUE,
    -- argon2, as a PHC string.
    password_hash TEXT NOT NULL,
    moderator     INTEGER NOT NULL DEFAULT 0,
    blocked       INTEGER NOT NULL DEFAULT 0,
    maps          INTEGER NOT NULL DEFAULT 0,
    created_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    maps_key      INTEGER AS ((min(maps, 8388607) << 40) | id)
) STRICT;

CREATE INDEX users_by_maps ON users (maps_key);

-- Logins and edit tokens. An edit token outlives its map or collection, whose id is never reused.
CREATE TABLE tokens (
    id            INTEGER PRIMARY KEY,
    -- SHA-256 of the token.
    hash          BLOB NOT NULL UNIQUE,
    user_id       INTEGER REFERENCES users ON DELETE CASCADE,
    map_id        INTEGER,
    collection_id INTEGER,
    CHECK ((user_id IS NOT NULL) + (map_id IS NOT NULL) + (collection_id IS NOT NULL) = 1)
) STRICT;

CREATE INDEX tokens_by_user ON tokens (user_id) WHERE user_id IS NOT NULL;

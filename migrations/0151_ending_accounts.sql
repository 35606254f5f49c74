-- What the moderator told a blocked user. Null if they are not blocked, or were told nothing.
ALTER TABLE users ADD COLUMN block_reason TEXT;

CREATE INDEX ratings_by_user ON ratings (user_id);

-- Users who have won a duel. The order of the leaderboard is that of duel_wins_by_rank.
CREATE TABLE duel_wins (
    user_id    INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    races      INTEGER NOT NULL,
    walls      INTEGER NOT NULL,
    minus_wins INTEGER AS (-(races + walls))
) STRICT;

CREATE INDEX duel_wins_by_rank ON duel_wins (minus_wins, user_id);

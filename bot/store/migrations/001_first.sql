-- This SQL runs unchanged on SQLite and PostgreSQL. IDs are Discord's, days
-- are dates such as 2027-01-31, and instants are nanoseconds since 1970 UTC.
-- docs/privacy.md describes the same tables to players: keep the two in step.

-- +goose Up

-- What a server chose with /settings. Zero and '' mean the default.
CREATE TABLE settings (
    server     BIGINT  NOT NULL PRIMARY KEY,
    channels   TEXT    NOT NULL, -- JSON list of the channels allowed. None means all
    deck       TEXT    NOT NULL,
    difficulty TEXT    NOT NULL,
    mode       TEXT    NOT NULL,
    seconds    INTEGER NOT NULL, -- length of a round
    chat_off   BOOLEAN NOT NULL, -- answers typed in chat are ignored
    language   TEXT    NOT NULL,
    time_zone  TEXT    NOT NULL  -- IANA name
);

-- Games in play, so that they outlive the process.
CREATE TABLE games (
    channel BIGINT NOT NULL PRIMARY KEY,
    server  BIGINT NOT NULL, -- 0 in direct messages, here and below
    state   BYTEA  NOT NULL  -- the host's JSON
);

-- Every right answer that scored. Keys start with the player where they can,
-- so that forgetting one needs no further index.
CREATE TABLE results (
    player   BIGINT  NOT NULL,
    round    TEXT    NOT NULL, -- names one round or one day's hand
    solution INTEGER NOT NULL, -- which of a hunt's solutions
    server   BIGINT  NOT NULL,
    day      TEXT    NOT NULL, -- the server's date, which decides the week and month
    level    INTEGER NOT NULL, -- 0 (easy) to 3 (expert)
    points   INTEGER NOT NULL,
    took     BIGINT  NOT NULL, -- nanoseconds
    won      BOOLEAN NOT NULL, -- first in the round
    extra    BOOLEAN NOT NULL, -- a further find in a hunt: points, but no hand and no time
    PRIMARY KEY (player, round, solution)
);
CREATE INDEX results_by_time ON results (server, player, level, took, won) WHERE NOT extra;

-- The sums of results.points, written in the same transaction as the results.
CREATE TABLE totals (
    player BIGINT NOT NULL,
    server BIGINT NOT NULL,
    period TEXT   NOT NULL, -- 'all', a month (2027-01) or a week's Monday (2027-01-04)
    points BIGINT NOT NULL,
    PRIMARY KEY (player, server, period)
);
CREATE INDEX totals_by_points ON totals (server, period, points DESC, player);

-- Each date's hand, the same in every server.
CREATE TABLE daily_hands (
    day   TEXT NOT NULL PRIMARY KEY,
    cards TEXT NOT NULL -- JSON list of numbers
);

-- Each player's one go at a date's hand.
CREATE TABLE dailies (
    player   BIGINT  NOT NULL,
    day      TEXT    NOT NULL,
    server   BIGINT  NOT NULL, -- where it was started
    started  BIGINT  NOT NULL, -- the first look
    finished BIGINT  NOT NULL, -- 0 until solved or given up
    solved   BOOLEAN NOT NULL,
    hints    INTEGER NOT NULL,
    PRIMARY KEY (player, day)
);
CREATE INDEX dailies_by_time ON dailies (server, day, (finished - started), started, player) WHERE solved;

-- Which process took each shard last. Only PostgreSQL needs it, because there
-- a process can lose its locks and live on.
CREATE TABLE owners (
    shard       INTEGER NOT NULL PRIMARY KEY,
    shard_count INTEGER NOT NULL,
    token       TEXT    NOT NULL -- random, made anew by each process
);

PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE players (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  label TEXT NOT NULL UNIQUE,
  fingerprint TEXT NOT NULL,
  version TEXT NOT NULL,
  command TEXT NOT NULL,
  options TEXT NOT NULL,
  limits TEXT NOT NULL,
  UNIQUE (name, fingerprint)
);
INSERT INTO players VALUES(1,'José','José','','','','','');
INSERT INTO players VALUES(2,'Bo','Bo','','','','','');
INSERT INTO players VALUES(3,'Cy','Cy','','','','','');
INSERT INTO players VALUES(4,'BYE','BYE','','','','','');
INSERT INTO players VALUES(5,'José','José','','','','','');
CREATE TABLE variants (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  label TEXT NOT NULL UNIQUE,
  fingerprint TEXT NOT NULL,
  definition TEXT NOT NULL,
  UNIQUE (name, fingerprint)
);
INSERT INTO variants VALUES(1,'standard','standard','','');
CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL UNIQUE,
  created TEXT NOT NULL,
  seed INTEGER NOT NULL,
  settings TEXT NOT NULL,
  planned_games INTEGER NOT NULL
);
INSERT INTO events VALUES(1,'8aa6f9de60d829e85291e0bc39589930','club','2026-12-31T03:49:25Z',0,'',0);
CREATE TABLE event_players (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  place INTEGER NOT NULL,
  player INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (event, place)
) WITHOUT ROWID;
INSERT INTO event_players VALUES(1,1,1);
INSERT INTO event_players VALUES(1,2,2);
INSERT INTO event_players VALUES(1,3,3);
INSERT INTO event_players VALUES(1,4,4);
INSERT INTO event_players VALUES(1,5,5);
CREATE TABLE event_variants (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  place INTEGER NOT NULL,
  variant INTEGER NOT NULL REFERENCES variants,
  PRIMARY KEY (event, place)
) WITHOUT ROWID;
INSERT INTO event_variants VALUES(1,1,1);
CREATE TABLE event_shards (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  shard_count INTEGER NOT NULL,
  shard INTEGER NOT NULL,
  PRIMARY KEY (event, shard_count, shard)
) WITHOUT ROWID;
CREATE TABLE sprts (
  event INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
  elo0 REAL NOT NULL,
  elo1 REAL NOT NULL,
  alpha REAL NOT NULL,
  beta REAL NOT NULL,
  model TEXT NOT NULL,
  verdict TEXT NOT NULL,
  pairs INTEGER NOT NULL,
  llr REAL NOT NULL
);
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  number INTEGER NOT NULL,
  pair INTEGER,
  variant INTEGER NOT NULL REFERENCES variants,
  p1 INTEGER NOT NULL REFERENCES players,
  p2 INTEGER NOT NULL REFERENCES players,
  result INTEGER NOT NULL CHECK (result BETWEEN 0 AND 2), -- player 1's half points
  reason INTEGER NOT NULL,
  line INTEGER NOT NULL, -- a hash of opening and moves
  UNIQUE (event, number)
);
INSERT INTO games VALUES(1,1,1,NULL,1,1,2,2,0,0);
INSERT INTO games VALUES(2,1,2,NULL,1,3,4,2,0,0);
INSERT INTO games VALUES(3,1,3,NULL,1,2,5,0,0,0);
CREATE TABLE game_details (
  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  round INTEGER NOT NULL,
  plies INTEGER NOT NULL,
  started TEXT NOT NULL,
  detail TEXT NOT NULL,
  opening TEXT NOT NULL,
  moves TEXT NOT NULL,
  stats TEXT NOT NULL -- JSON, for each move [microseconds, depth, nodes, score, mate, clock ms]
);
INSERT INTO game_details VALUES(1,0,0,'','','','','[]');
INSERT INTO game_details VALUES(2,0,0,'','','','','[]');
INSERT INTO game_details VALUES(3,0,0,'','','','','[]');
CREATE TABLE game_tags (
  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  place INTEGER NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (game, place)
) WITHOUT ROWID;
CREATE VIEW results (event, game, pair, variant, p1, p2, result, reason, opening, moves, plies) AS
SELECT e.name, g.number, g.pair, v.label, a.label, b.label,
  CASE g.result WHEN 2 THEN 'p1win' WHEN 0 THEN 'p2win' ELSE 'draw' END,
  CASE g.reason WHEN 1 THEN 'captured' WHEN 2 THEN 'blocked' WHEN 3 THEN 'repetition'
    WHEN 4 THEN 'ply-limit' WHEN 5 THEN 'adjudication' WHEN 6 THEN 'time'
    WHEN 7 THEN 'illegal-move' WHEN 8 THEN 'crash' WHEN 9 THEN 'stall' END,
  d.opening, d.moves, d.plies
FROM games g
JOIN events e ON e.id = g.event
JOIN variants v ON v.id = g.variant
JOIN players a ON a.id = g.p1
JOIN players b ON b.id = g.p2
LEFT JOIN game_details d ON d.game = g.id;
COMMIT;
PRAGMA application_id = 1414154561; PRAGMA user_version = 1;

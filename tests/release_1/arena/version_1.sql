-- An unfinished event in a database of schema version 1, with its folder's path left out.
PRAGMA application_id = 1414154561;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE event_players (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  place INTEGER NOT NULL,
  player INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (event, place)
) WITHOUT ROWID;
INSERT INTO "event_players" VALUES(1,1,1);
INSERT INTO "event_players" VALUES(1,2,2);
CREATE TABLE event_shards (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  shard_count INTEGER NOT NULL,
  shard INTEGER NOT NULL,
  PRIMARY KEY (event, shard_count, shard)
) WITHOUT ROWID;
CREATE TABLE event_variants (
  event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  place INTEGER NOT NULL,
  variant INTEGER NOT NULL REFERENCES variants,
  PRIMARY KEY (event, place)
) WITHOUT ROWID;
INSERT INTO "event_variants" VALUES(1,1,1);
INSERT INTO "event_variants" VALUES(1,2,2);
CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL UNIQUE,
  created TEXT NOT NULL,
  seed INTEGER NOT NULL,
  settings TEXT NOT NULL,
  planned_games INTEGER NOT NULL
);
INSERT INTO "events" VALUES(1,'2aa795a622a43f5c4bdea293fedfef12','old','2026-12-25T08:15:19Z',1,'{"play":{"tournament":["roundrobin"],"seeds":["1"],"games":["2"],"openings":["order=random","start=1"]},"session":{"concurrency":["1"],"startup-ms":["10000"],"ucinewgame-ms":["10000"],"wait":["0"],"ratinginterval":["10"]},"stages":[[2,2]],"players":[{"engine":["cmd=./first","name=first","depth=1","timeout=60"],"base":"","program":"53dd2c90a59752c13707bf7b3702b4b6aa2758339479ed41d3b19f316b82b5d3","files":[]},{"engine":["cmd=./second","name=第二","option.Hash=2","depth=1","timeout=60"],"base":"","program":"53dd2c90a59752c13707bf7b3702b4b6aa2758339479ed41d3b19f316b82b5d3","files":[]}],"book_file":"books","books":[{"digest":""},{"digest":"ed3f96168e3aa78a244721d34d5a055e32857c292eb8320afe7b0e8ca4efee61","positions":"ooooo/5/5/x4/1xxxx o 1\nooooo/5/5/1x3/x1xxx o 1\nooooo/5/5/2x2/xx1xx o 1\n"}]}',8);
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
INSERT INTO "game_details" VALUES(1,1,594,'2026-12-25T08:15:19Z','','1oooo/o2x1/1xx2/5/x1x2 x 6','c3e3 a4a3 e3d3 b5b4 d3d2 e5e4 d4e5 e4c4 a1c3 b4a5 c1a1 c4b4 a1e1 a3b2 c3c1 b3e3 e5c3 b4a3 c1c2 c5c4 c3b3 c4c5 b3b5 a3b3 c2c1 c5c2 d2e2 e3c5 e2e5 d5d2 e5e4 c5b4 c1d1 d2c1 d1d2 b4c5 e4d4 b2a3 e1e5 a3b2 d4d3 b2a2 d2e3 b5b4 d3d1 c2b2 d1d5 c5c2 e3c5 a5b5 e5e2 b3c3 c5c4 c3a3 d5c5 c1d2 c4e4 d2d3 c5d4 b2a1 d4c4 b4a4 e2e3 a1b2 e4d4 b5b4 d4e4 c2e2 e4e5 e2c2 e3d2 d3c3 e5a5 c3e3 d2d4 b4c3 c4b4 c3d3 a5e5 c2e2 d4c4 e3e4 b4c3 e2c2 e5a5 a3b3 a5d5 e4e1 d5b5 e1d2 c4d4 a4a3 b5e5 c3b4 e5e3 d2c3 d4e5 d3d4 e3d2 b4c4 e5c5 a3b4 d2d3 d4e3 c5d4 b2b1 d4e4 c3b2 d3d1 c2c1 d1d3 e3d2 d3c3 a2a3 d2d1 b2d2 e4e3 c4e4 c3d3 c1b2 d3c3 b1a1 e3e1 a3a5 d2e3 b2e2 e1d2 a5a3 d2e1 b3b1 d1d5 a3a4 b4a5 e2c2 d5b5 a1b2 e1d1 c2c1 d1d2 b2c2 b5b3 b1b2 c3b4 b2a3 a5c5 c2c3 e3d4 d2e1 c5e5 c3e3 d4b2 b4c3 b2a2 e3d2 e5b5 b3b2 b5e5 e4c4 a2a1 b2b5 e5e3 c3e5 a1c3 e1d1 c3a1 a4a5 e3b3 c4a4 a1d4 c1c4 d4d3 d2e2 d3d2 e5e4 d2c2 e2e3 c2e2 e3d2 e2e3 d1c1 e3e1 a3a2 e1d1 a5c3 d1e1 b5a5 e1e3 c4d4 b3b2 e4e5 b2a3 a5b4 a3b3 a4a5 e3e1 c3d3 e1e3 d2b2 e3d2 b4a3 d2e1 d4c4 e1e4 d3d4 e4e3 b3d3 e3e1 b2c3 e1e2 a5b5 e2b2 e5e1 a3c5 c4a4 b2b3 e1e2 c1d2 c3b4 c5c2 d4d5 d2d1 b4e4 b3b1 e4d4 c2d2 d4e4 d2b2 d3d2 b2a1 d2e1 d1d3 a2b2 d3d1 b2b3 d1c1 e4e5 a1c3 d5d2 c3c5 b3d3 c1c4 e5b2 c4c1 b2c3 c5a3 e2e4 a3a1 c3a3 a1a2 d2e3 b1b3 d3d4 b3c3 d4e5 a2b2 e1d2 c1c2 a3b3 c3d4 d2c1 b2c3 a4a2 d4d3 c1d2 c2b2 e3c5 d3d4 e4e1 b2b1 b3a3 b1c1 d2d1 c3c2 a3b4 d4d5 b4b2 c2c4 b2b4 d5d4 a2a1 c1e3 e5e4 e3d3 e4e2 c4c1 e2e3 d3b3 d4d3 c1d2 e1e2 b3b2 c5c4 b2b3 b4a3 d3d5 c4b4 d5d4 a1c3 d1a1 a3b2 a1a3 b2c2 a3a4 b5c5 a4a2 d4d3 a2b2 b3a3 b2b1 c3b3 b1b2 b3c3 b2c1 c2b2 c1e1 b4c4 e1c1 a3a4 c1a1 c5a3 a1c1 c3c2 c1e1 b2b1 e1c1 b1b2 c1b1 d2b4 b1d1 b2d4 d1d2 c4c3 e2e1 a3a2 e1a1 e3e2 a1b2 e2e1 b2c1 c3b3 c2c4 d4e4 c1c3 b4a5 d3d4 a2a3 b3b1 a4b4 d2d3 a3a2 c3d2 a2a4 d3c3 e1e2 d4e3 a5d5 d2a2 b4b5 c3a3 b5b2 e2d2 d5a5 d2c2 a5b4 e3e1 b4b5 c4c5 b5a5 e4d4 a5c3 c5e5 b2c1 e5e4 d4d5 a3b2 d5d2 e4e2 a4d4 a2a4 d4e5 b2b4 d2d3 b4b3 d3e3 e1d2 c3c5 e3d4 c2c4 c1e1 c5d5 a4a5 c4a4 b3b4 e5e3 d4e5 e3e4 b4b2 d5c5 d2c3 a4a1 b2c2 c5e3 c3b4 a1a3 b4a4 a3d3 e5b2 d3b3 e1b4 e3d3 a5e5 b3a3 e2e1 d3d1 e5c3 e4e3 b4a5 e3d4 b2b3 d4b4 b1c1 a5d5 e1e3 a3a2 a4a5 a2a3 c2d2 d5d3 a5d5 a3a5 c1a3 a5c5 d2a2 c5a5 e3e5 c3a1 d5b5 d3d2 d1e1 a1d4 e1e3 d4d3 e5a1 d3c3 a1c1 c3e5 e3d3 e5b2 d2e1 c1b1 e1e3 b2e2 e3e5 b3c3 d3e3 e2b2 e5d4 a3b3 d4d5 c3c4 e3c5 c4c1 c5d4 b4c5 d4d2 c5d4 d2e3 b3b4 e3c3 b1a1 a2a4 c1e3 c3c5 e3d2 b2b1 d2d1 d4c3 d1c1 d5d4 c1e3 c5d5 b1b2 c3d3 b2a3 d4e4 b4b2 d5d4 b2c3 b5b1 a3c5 b1b5 a1b2 c5c4 a4a3 c4b4 a3a4 b5e5 b2b1 d4c4 e3d4 e4e2 d3d1 b4b2 a4b4 e5e3 d4d3 e3e5 d3e3 e2c2 c4c5 e5d5 c3e1 c2c4 e3d3 a5a3 c5d4 d5e5 b4d2 b2c1 d4a1 a3b3 a1a4 c1c3 c4e4 e5d5 b1a1 c3b2 a1a3 d5c5 e4c4 b2c2 a3c1 c5e3 d2b4 c2e2 c4c5 b3b1 c1d2 b1b3 d1c1 e3e4 b4a5 b3a3 d2a2 e2c2 c1d2 a3c1 a5b4 e4e2 c5d5 d2e3 d5d4 c1d1 a4a3 e3e4 b4d2 e4e5 a2a1 e5b5 d4d5 b5c5 a3c1 c5e3 c2a2 e3e4 a1e5 e4d4 d2b2 d4b4 e1d2 b4a4 d3b3 a4a3 d1e1 a3a5 b2b1 a5a3 d2a5 a3a4 b1b2 a4c4 d5c5 c4b4 b2c3 b4c4 e2c2 c3b4 c1b2 c5e3 e5e4 b4b5 e1e2 c4a4 e3c1','[[38],[33],[25],[16],[17],[15],[17],[15],[19],[15],[17],[14],[16],[14],[17],[14],[16],[15],[17],[14],[35],[16],[18],[15],[17],[15],[16],[14],[14],[14],[14],[14],[17],[15],[15],[15],[17],[14],[14],[14],[17],[14],[14],[21],[18],[14],[14],[15],[17],[14],[14],[14],[20],[20],[19],[15],[14],[14],[14],[14],[14],[14],[32],[17],[20],[15],[15],[20],[27],[72],[18],[20],[15],[20],[14],[14],[17],[14],[14],[14],[14],[18],[16],[20],[14],[20],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[27],[16],[15],[19],[14],[14],[19],[14],[14],[18],[19],[14],[14],[15],[19],[17],[17],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[15],[15],[20],[14],[14],[19],[14],[14],[19],[14],[14],[34],[15],[16],[14],[17],[19],[14],[15],[14],[14],[14],[14],[14],[14],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[15],[19],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[17],[14],[14],[14],[14],[14],[14],[13],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[15],[19],[14],[14],[19],[20],[14],[14],[14],[14],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[42],[17],[21],[17],[17],[16],[20],[14],[14],[14],[14],[14],[14],[14],[14],[14],[16],[15],[18],[19],[14],[14],[14],[15],[14],[14],[14],[14],[15],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[31],[17],[18],[19],[14],[14],[15],[20],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[15],[19],[14],[14],[19],[14],[14],[19],[14],[15],[19],[14],[14],[19],[14],[14],[19],[25],[16],[18],[19],[14],[14],[14],[15],[15],[14],[19],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[30],[15],[15],[20],[14],[14],[15],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[68],[18],[18],[17],[14],[15],[19],[14],[14],[19],[14],[15],[19],[14],[15],[19],[28],[17],[15],[15],[14],[14],[14],[14],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[15],[14],[14],[14],[16],[15],[20],[14],[15],[19],[15],[15],[19],[15],[15],[44],[16],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[16],[18],[21],[15],[15],[19],[20],[15],[16],[16],[19],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[15],[14],[14],[14],[14],[14],[14],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[28],[16],[21],[15],[18],[19],[14],[14],[15],[19],[14],[15],[20],[14],[15],[19],[14],[14],[19],[14],[15],[19],[64],[22],[15],[16],[20],[14],[14],[14],[15]]');
INSERT INTO "game_details" VALUES(3,1,19,'2026-12-25T08:15:19Z','','ooooo/5/5/1x3/x1xxx o 1','b5b4 c1b1 c5c2 b2a2 c2c1 a2d2 b4b3 d2a2 c1c4 a2b2 c4b4 a1a2 e5e2 b3c3 d1c1 a2a3 a5b5 c3d3 d5e5','[[21],[25],[42],[19],[15],[17],[14],[17],[14],[16],[14],[16],[14],[16],[14],[14],[14],[14],[16]]');
INSERT INTO "game_details" VALUES(4,1,19,'2026-12-25T08:15:19Z','','ooooo/5/5/1x3/x1xxx o 1','d5d4 c1c2 a5a3 b2b1 c5c4 b1b2 e5e4 d1d3 a3a2 a1b1 b5e5 d3b3 d4d5 c2c1 a2a5 b1a1 a5a3 b3d3 a3a2','[[17],[21],[24],[20],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19]]');
INSERT INTO "game_details" VALUES(6,2,316,'2026-12-25T08:15:19Z','','1oooo/5/2xx1/5/xxo1x x 4','a1a2 e5e3 c3d4 b5b4 e3e4 d5e5 b1b2 b4b5 e1e3 c1d1 e3d2 e5d5 e4e1 d1a1 d2c1 c5c2 d4c3 d5e5 c3d4 e5c5 e1e5 a1b1 d4c3 c5d4 b2b3 d4e4 e5d5 e4d4 a2a5 d4c4 c3e1 d3d4 a5a4 b5a5 c1d2 d4a1 e1e4 a5b4 d2e2 b4a5 b3d3 d5e5 d3d2 b1d1 c2c3 e5c5 c3e5 c5b4 d2e1 a5c5 e5b2 d1d4 a4a3 c5b5 e1b1 b4c5 a3a2 c5d5 b1d1 b5b3 a2a3 a1a2 d1e1 c4a4 e1b1 d4c4 e2e3 d5d4 b1e1 d4e5 b2a1 b3b1 e3e2 a3c3 e1c1 c3d3 b1b5 d3c3 b5d5 a2a3 c1b1 a3b2 e2e1 b2e2 d5d4 e2c2 b1d1 a4a3 d4d3 c3d4 a1a2 a3c3 e1d2 c2b2 d2c2 c4a4 a2a3 d4d5 e5d4 d5b5 c3c4 b5b3 c4c5 a4b4 d1a1 b4a5 d4e5 c5b5 a1b1 a3c5 d3c3 c5b4 c2d2 a5a4 d2e2 a4a3 c3d2 a3a2 e4c4 a2a4 d2c3 b3a3 c3d3 b4b3 e5c3 a3a2 c3e1 a2a1 d3d5 b3e3 b2b4 a4a3 b4b2 a3c3 e1d2 b2a2 c4a4 b5c5 b1e1 c5b4 d5c5 b4b2 a4d4 b2a3 d4a4 e3e4 e1d1 c3c2 a4d4 a3a4 c5e5 c2c1 d2b2 c1c5 d4d5 e4d4 d1d3 c5c1 e5e4 c1c5 b2a3 a2c2 d4b4 a1a2 e4e5 c5c3 e5e3 c2b2 b4d4 c3c1 e2c2 c1d2 d5b5 a3b4 d3a3 b2b1 a2b2 b1d1 c2c1 b4b3 d2e2 d1d2 b2a1 e3e5 d4d5 e5e4 b5c5 c1c2 a1c3 e4e5 c3a1 e5d4 e2e1 c2b2 a4a5 d2d1 e1e5 d4b4 d5d2 a3a4 a1a2 b3c3 e5d4 c5c4 d4c5 b2c2 d2d5 c3b2 a5b5 b2b1 a2b2 c2e2 c5e3 a4a1 e3c5 e2e3 b5a5 b4b3 a5a4 d1d4 a4b4 e3d2 c5a5 b3c3 b4b5 d4e5 b5c5 e5e1 a5a3 c4e4 c5b5 a1a2 d5e5 c3b3 a3b4 b1d1 b4c4 b2c1 b5c5 c1b2 c5a3 b3b5 e5c5 d2c1 a3d3 b5b4 d3e3 b2b3 e3c3 e4e5 c5d4 a2a3 c3d2 b3b2 d2d3 b2e2 c4c3 e5d5 c3d2 a3a4 d4c3 d5e5 c3b2 e5d4 d3b3 d4c4 d2c2 b4c3 b3b4 d1d4 a4a3 e1d1 c2d2 d4d3 c4c5 d1e1 c3c4 c1b1 c5d4 b1d1 c4c1 e2e5 a3b3 d2c2 b2a3 e1e4 a3a4 e5b5 b4c4 d1d2 a4b4 d2d1 d4e5 b5c5 b3b2 c2c3 b2a1 c5d5 c1a3 d1e1 b4c5 d3d1 a3c1 e1e3 a1a5 e3e1 a5b5 e1e2 c1e3 d1e1 b5b1 c4d4 b1c1 e1d1 c1d2 d1e1','[[19],[21],[22],[14],[15],[15],[17],[13],[14],[15],[20],[14],[35],[14],[14],[13],[14],[14],[14],[14],[13],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[15],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[15],[731],[41],[21],[18],[16],[17],[17],[17],[17],[17],[16],[18],[17],[17],[16],[17],[16],[16],[16],[33],[43],[23],[17],[17],[16],[18],[17],[16],[16],[16],[17],[15],[14],[15],[19],[14],[16],[19],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[30],[15],[19],[14],[14],[20],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[16],[16],[18],[19],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[26],[16],[20],[14],[19],[14],[14],[19],[14],[14],[19],[14],[14],[19],[14],[15],[19],[14],[15],[19],[14],[14],[19],[14],[14],[18],[19],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[28],[16],[19],[14],[14],[19],[14],[14],[20],[15],[15],[19],[14],[15],[19],[14],[14],[19],[14],[15],[19],[14],[14],[19],[14],[14],[19],[14],[14],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[30],[17],[22],[16],[19],[14],[15],[20],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[14],[15],[15],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[14],[15],[15],[20],[14],[15],[19],[15],[15],[19],[14],[14],[19],[14],[14],[19],[14],[15],[19],[14],[15]]');
INSERT INTO "game_details" VALUES(7,2,19,'2026-12-25T08:15:19Z','','ooooo/5/5/2x2/xx1xx o 1','d5d3 e1e4 e5d5 e4e5 a5a2 e5e3 c5c4 b1b4 a2a3 b4b2 a3b3 c2c3 c4a4 a1b1 a4c4 b1c1 d5d4 c1a1 b5c5','[[22],[26],[20],[17],[14],[17],[14],[16],[14],[17],[14],[17],[14],[16],[14],[16],[14],[19],[14]]');
CREATE TABLE game_tags (
  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  place INTEGER NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (game, place)
) WITHOUT ROWID;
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
INSERT INTO "games" VALUES(1,1,1,1,1,1,2,1,4,-1909633586155772479);
INSERT INTO "games" VALUES(3,1,3,2,2,1,2,1,4,-1002479085404590625);
INSERT INTO "games" VALUES(4,1,4,2,2,2,1,1,4,7083567690467196289);
INSERT INTO "games" VALUES(6,1,6,3,1,2,1,0,2,-8193040983867207073);
INSERT INTO "games" VALUES(7,1,7,4,2,1,2,1,4,-8770669785105026963);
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
INSERT INTO "players" VALUES(1,'first','first','00d94e48019348a34a86b63fb17c6f3dfc286440a42193bf3a9acd10aafc0f89','','./first','{}','depth=1 timeout=60');
INSERT INTO "players" VALUES(2,'第二','第二','316485624b3ad91ac2a28fecb79ccbe3c4cf97d0d7dde886056976a048d82ce1','','./second','{"Hash":"2"}','depth=1 timeout=60');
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
CREATE TABLE variants (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  label TEXT NOT NULL UNIQUE,
  fingerprint TEXT NOT NULL,
  definition TEXT NOT NULL,
  UNIQUE (name, fingerprint)
);
INSERT INTO "variants" VALUES(1,'tiaojiaqi','tiaojiaqi','0c3b878d53f14054db9b1c6a79618160c37448e88863ac71d54d3a4f45f47a1a','name = "tiaojiaqi"
title = "挑夾棋"
aliases = ["五子棋"]
region = "widespread"
lines = ["a1 b1 c1 d1 e1", "a2 b2 c2 d2 e2", "a3 b3 c3 d3 e3", "a4 b4 c4 d4 e4", "a5 b5 c5 d5 e5", "a1 a2 a3 a4 a5", "b1 b2 b3 b4 b5", "c1 c2 c3 c4 c5", "d1 d2 d3 d4 d5", "e1 e2 e3 e4 e5", "a1 b2 c3 d4 e5", "a5 b4 c3 d2 e1", "a3 b2 c1", "a3 b4 c5", "c1 d2 e3", "c5 d4 e3"]
start = "ooooo/5/5/5/xxxxx x 0"
move = "slide"
captures = ["flank", "carry"]
captured = "convert"
clear = "ends"
chain = false
carry_last_two = false
spare_last = true
traps = []
extra_turn = false
leap_from = []
leap_line = []
guarded = []
first_move_block = true
ply_limit = 600
arcs = []
marks = []
');
INSERT INTO "variants" VALUES(2,'mine','mine','3a73c215aab03018af405351cb79f97cf20486251b7c161e9dd38649c4c3ee6e','name = "mine"
title = ""
aliases = []
region = ""
lines = ["a1 b1 c1 d1 e1", "a2 b2 c2 d2 e2", "a3 b3 c3 d3 e3", "a4 b4 c4 d4 e4", "a5 b5 c5 d5 e5", "a1 a2 a3 a4 a5", "b1 b2 b3 b4 b5", "c1 c2 c3 c4 c5", "d1 d2 d3 d4 d5", "e1 e2 e3 e4 e5"]
start = "ooooo/5/5/5/xxxxx x 0"
move = "slide"
captures = ["flank", "carry"]
captured = "convert"
clear = "none"
chain = false
carry_last_two = true
spare_last = false
traps = []
extra_turn = false
leap_from = []
leap_line = []
guarded = []
first_move_block = true
ply_limit = 20
arcs = []
marks = []
');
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

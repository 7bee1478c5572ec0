"""A small database with an event of every kind, and the address of every view of it."""

from pathlib import Path

from harness import ROOT, arena, player

HOSTILE = "<script>window.hacked = 1</script><img src=x>"
# It starts at ply 4. White errs at ply 5, is let off, and errs again at ply 9.
LOST_GAME = """[Event "lost"]
[White "a"]
[Black "b"]
[Result "1-0"]
[Variant "waqi"]
[FEN "o1o/-1-/x1x x 4"]

c1b2 a3b3 b2a3 b3b2 a1b1 b2b3 b1b2 1-0
"""
CHESS_GAME = """[Event "chess"]
[White "a"]
[Black "b"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"""
CRASHING_BOT = """import sys
for line in sys.stdin:
    if line.startswith("go"):
        raise ValueError("no move")
    print({"ugi": "ugiok", "isready": "readyok"}.get(line.strip(), "info"), flush=True)
"""
# It has a line at once, thinks on until it is stopped, and then makes the file that it is given.
PONDERING_BOT = """import sys
for line in sys.stdin:
    if line.startswith("go"):
        print("info depth 7 score cp 125 nodes 900 pv a1a2 e5e4", flush=True)
    elif line == "stop\\n":
        open(sys.argv[1], "w").close()
        print("bestmove a1a2", flush=True)
    else:
        print({"ugi": "ugiok", "isready": "readyok"}.get(line.strip(), "info"), flush=True)
"""
# Other rules under a built-in name.
OWN_VARIANT = "name='wulu'\nlines=['a1 b1 c1 d1 e1']\nstart='x3o x'\nmove='step'\ncaptures=[]\n"
PYTHON = "cmd=/usr/bin/python3"

# Each view's address, and what is on it once it is whole.
VIEWS = {
    "play": ("#play?variant=tiaojiaqi&moves=c1c4+b5b4+d1d2+e5c3", "[data-turn=person]"),
    "analysis": ("#analysis?variant=tiaojiaqi&moves=c1c4+b5b4+d1d2+e5c3&tried=2+a1a3&ply=4",
                 "[data-state=done]"),
    "set-up": ("#setup?variant=heshang", ".editor"),
    "lost-game": ("#analysis?variant=waqi&moves=c1b2+a3b3+b2a3+b3b2+a1b1+b2b3+b1b2", ".loss-note"),
    "map": ("#map?variant=xifu-tiaojing", ".thumbnail"),
    "large-map": ("#map?variant=mu-torere", ".thumbnail"),
    "bad-link": ("#play?fen=junk", ".failed"),
    "events": ("#results", ".event-link"),
    "rating-list": ("#ratings", ".crosstable"),
    "sweep": ("#results?event=sweep", ".sweep"),
    "sprt": ("#results?event=test", ".llr"),
    "swiss": ("#results?event=class", ".points"),
    "knockout": ("#results?event=cup", ".bracket"),
    "tuning": ("#results?event=tuning", ".paths"),
    "exam": ("#results?event=exam", ".answers"),
    "exploits": ("#results?event=exploits", ".answers"),
    "player": ("#player?name=ana", ".tiles[aria-busy=false]"),
    "replay": ("#results?event=sweep&game=1&ply=12", ".board"),
    "loss": ("#results?event=lost&game=1", ".loss-note"),
    "forfeits": ("#results?event=crash", ".games table"),
    "traceback": ("#results?event=crash&game=1", ".output"),
    "refereed": ("#results?event=race&game=1", ".move-text"),
}


def play_events(database: Path) -> None:
    def written(name: str, text: str) -> Path:
        (database.parent / name).write_text(text, encoding="utf-8")
        return database.parent / name

    def event(name: str, *words: object, command: str = "run") -> None:
        written(f"{name}.jsonl",
                arena(command, "-db", database, "-event", name, "-srand", 1, "-json", *words))

    short = ["-variant", "wuhua", "-maxmoves", 30, "winner=material"]
    event("<b>e & f", *short, "-rounds", 3, *player("<script>", "depth=3"),
          *player(HOSTILE, "depth=2"), *player("老王", "depth=1"))
    event("test", *short, "-sprt", "elo0=0", "elo1=100", *player("new", "nodes=200"),
          *player("old", "nodes=50"))
    event("sweep", *short, "-rounds", 4, *player("deep", "sweep=nodes:20,80,320,1280"))
    pupils = [word for place, name in enumerate(["ana", "bo", "chen", "dara", "eli", "fan", "gus"])
              for word in player(name, f"nodes={400 - 60 * place}")]
    event("class", *short, "-tournament", "swiss", "-rounds", 3, *pupils)
    event("cup", "-tournament", "knockout", "-top", 6, "-from", "class")
    event("tuning", *short, "-rounds", 30, *player("tuned", "nodes=50", "option.Skill=4"),
          "-param", "Skill=0..20", "MoveOverhead=0..1000", command="tune")
    event("crash", "-variant", "waqi", "-each", "depth=1", *player("steady"), "-engine",
          "name=shaky", PYTHON, f"arg={written('bot.py', CRASHING_BOT)}")
    event("own", "-variant-file", written("own.toml", OWN_VARIANT), "-openings", "plies=0",
          "-each", "depth=1", *player("steady"), *player("other"))
    race = [PYTHON, f"arg={ROOT}/tests/mock_engine/race.py"]
    event("race", "-referee", *race, "-engine", "name=hare", "-engine", "name=tortoise", "-each",
          *race, "depth=1", "-openings", "plies=0")
    for name, task in [("exam", "moves"), ("wins", "wins"), ("exploits", "exploit")]:
        for seed in (1, 2):
            event(name, "-task", task, "-variant", "madelinette", "-positions", 16,
                  *player("<i>net", "depth=1", "option.Strategy=random", f"option.Seed={seed}"),
                  command="exam")
    arena("import", "-db", database, written("lost.pgn", LOST_GAME))
    arena("import", "-db", database, written("chess.pgn", CHESS_GAME))


def import_crowd(database: Path, event: str, players: int, games: int) -> list[str]:
    """Players of like names in a ring. Each meets the next, and loses every third game to it."""
    names = [f"student-of-the-autumn-class-{number:03}" for number in range(players)]
    file = database.with_name(f"{event}.pgn")
    file.write_text("".join(
        f'[Event "{event}"]\n[White "{name}"]\n[Black "{names[(place + 1) % players]}"]\n'
        f'[Result "{result}"]\n\n{result}\n\n'
        for place, name in enumerate(names)
        for result in ("0-1" if game % 3 == 2 else "1-0" for game in range(games))))
    arena("import", "-db", database, file)
    return names

// Every text of the page, in English. Its type is what any other language must fill.

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {number} figure */
function roughly(figure) {
  return figure.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/** @param {string[]} points */
function either(points) {
  return points.length < 2 ? points.join("") : `${points.slice(0, -1).join(", ")} or ${points.slice(-1)}`;
}

/** @param {Date} date */
function moment(date) {
  return date.toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

/** @type {Record<string, string>} */
const sides = { x: "Black", o: "White" };

/** @typedef {Record<string, string | undefined>} Words */

export const english = {
  language: "en",
  otherLanguage: "中文",
  tabs: { play: "Play", analysis: "Analysis", map: "Map", results: "Results" },
  loading: "Loading…",
  report: "Report",
  noServer: "The server does not answer. Is tiaojia-arena serve still running?",
  /** @type {(cause: string) => string} */
  engineFailed: (cause) => `The engine could not run: ${cause}.`,
  retry: "Try again",
  badLink: "This link cannot be opened",
  /** @type {(refusal: { status: number, kind: string, subject: string }) => string} none in English */
  refusal: () => "",
  serverWords: "Details",
  moment,
  sides,
  seats: ["Player 1", "Player 2"],
  /** @type {(text: string) => string} */
  chineseName: (text) => text,
  /** @type {(region: string) => string} */
  region: (region) => region === "not recorded" ? "" : region.replace(/^./, (c) => c.toUpperCase()),

  board: "The board",
  boardHelp: "The board. Arrow keys move between points, Enter picks one, Escape lets go.",
  /** @type {Words} */
  stone: { x: "black piece", o: "white piece", ".": "empty" },
  /** @type {Words} */
  mark: {
    movable: "can move", chosen: "chosen", target: "move here", taking: "move here and capture",
    sparable: "spare this piece",
  },
  /** @type {(value: Value) => string} */
  shortValue: ([verdict, plies]) => verdict === 0 ? "=" : `${verdict > 0 ? "W" : "L"}${plies}`,
  /** @type {(value: Value) => string} */
  value: ([verdict, plies]) =>
    verdict === 0 ? "draws" : `${verdict > 0 ? "wins" : "loses"} in ${counted(plies, "ply", "plies")}`,
  /** @type {(winner: string | undefined, plies: number) => string} */
  truth: (winner, plies) => winner ?
    `With perfect play ${sides[winner]} wins in ${counted(plies, "ply", "plies")}.` :
    "With perfect play it is a draw.",

  game: "Game",
  variant: "Variant",
  /** @type {(label: string) => string} */
  storedVariant: (label) => `${label} (as stored)`,
  fileVariant: "From a variant file",
  ownVariant: "Open a variant file…",
  families: ["Flank and carry 挑夾棋", "Blocking games 阻占棋"],
  opponent: "Opponent",
  strategy: "Strategy",
  /** @type {Words} */
  strategies: {
    alphabeta: "Alpha-beta", mcts: "Monte Carlo", greedy: "Greedy", random: "Random",
    perfect: "Perfect",
  },
  skill: "Skill",
  moveTime: "Time a move",
  /** @type {(seconds: number) => string} */
  seconds: (seconds) => `${seconds} s`,
  youPlay: "You play",
  bothSides: "Both sides",
  you: "You",
  newGame: "New game",
  formerGame: "Back to the game before",
  analyseGame: "Analyse this game",
  youWin: "You win!",
  youLose: "You lose.",
  undo: "Undo",
  hint: "Hint",
  pass: "Pass",
  passed: "pass",
  showValues: "Show true values",
  valueKey: "W wins and L loses in so many plies; = draws. A ply is one move by one side.",
  moves: "Moves",
  noMoves: "No moves yet.",
  yourMove: "Your move.",
  /** @type {(side: string) => string} */
  toMove: (side) => `${sides[side]} to move.`,
  /** @type {(name: string) => string} */
  thinking: (name) => `${name} is thinking…`,
  moveAgain: "That capture earns another move.",
  mustPass: "The last piece is blocked, but not in a trap: pass.",
  chooseSpared: "One piece must be spared. Choose which.",
  /** @type {(name: string, moves: string[]) => string} */
  played: (name, moves) => `${name}: ${moves.join(", ")}.`,
  /** @type {(move: string) => string} */
  hinted: (move) => `Try ${move}.`,
  /** @type {(depth: number) => string} */
  depth: (depth) => `depth ${depth}`,
  /** @type {(count: number) => string} */
  pieces: (count) => counted(count, "piece"),
  /** @type {Words} */
  outcomes: { p1win: "Black wins", p2win: "White wins", draw: "Draw" },
  /** @type {Words} */
  reasons: {
    captured: "no piece left", blocked: "no move left", repetition: "repetition",
    "ply-limit": "move limit", adjudication: "adjudication", forfeit: "any forfeit", time: "out of time",
    "illegal-move": "illegal move", crash: "crash", stall: "no answer",
  },
  /** @type {(loser: string, reason: string) => string | undefined} nothing for an ending of another kind */
  forfeitBy: (loser, reason) => ({
    time: `${sides[loser]} ran out of time`, "illegal-move": `${sides[loser]} made an illegal move`,
    crash: `${sides[loser]} crashed`, stall: `${sides[loser]} did not answer`,
  })[reason],
  /** @type {(outcome: string, reason: string) => string} */
  ending: (outcome, reason) => reason ? `${outcome}: ${reason}.` : `${outcome}.`,

  rules: {
    title: "Rules",
    /** @type {(names: string[]) => string} */
    aliases: (names) => `Also called ${names.join(", ")}`,
    slide: "Slide one piece along a line, as far as it is free.",
    step: "Move one piece along a line to the next point, which must be empty.",
    /** @type {Record<string, string[]>} */
    patterns: {
      flank: ["Flank 夾", "Close an enemy piece in between two of yours."],
      carry: ["Carry 挑", "Move in between two enemy pieces to take both."],
      push: ["Push 打", "Line two of yours up against an enemy piece."],
    },
    /** @type {(label: string, points: string[]) => string} */
    gap: (label, [from, to]) => `The ring marked ${label}${label === "井" ? " is the well. It" : ""} ` +
      `lies between ${from} and ${to}, and no piece may cross it.`,
    /** @type {(points: string[]) => string} */
    arc: (points) => `The arc ${points.join("–")} is one line, and counts like a straight one.`,
    convert: "A captured piece changes colour. Only the piece that moves captures.",
    remove: "A captured piece leaves the board. Only the piece that moves captures.",
    /** @type {Words} */
    clear: {
      ends: "A piece of either colour just beyond the three, a tail, stops the capture.",
      line: "A capture needs the rest of its line to be empty.",
    },
    chain: "Converted pieces capture in their turn, wave after wave.",
    noCarryOfTwo: "The last two pieces cannot be carried.",
    spareLast: "The last piece cannot be captured. If a move would take all, the mover spares one.",
    extraTurn: "After a capture you move again.",
    /** @type {(from: string[], line: string[]) => string} */
    leap: (from, line) => `A last piece on ${either(from)} may leap to any empty one of ${line.join(" ")}.`,
    /** @type {(points: string[]) => string} */
    guarded: (points) => `Only a piece next to an enemy may move to ${either(points)}.`,
    firstMove: "The game's first move must not block the opponent.",
    winByBlock: "You win when your opponent cannot move.",
    winByEither: "You win when your opponent has no piece, or cannot move.",
    /** @type {(points: string[]) => string} */
    traps: (points) => `A last piece loses only when it is blocked on ${either(points)}, ringed in red. ` +
      "Blocked elsewhere, it passes.",
    /** @type {(limit: number) => string} */
    draw: (limit) => `The third repetition of a position is a draw, and so is ply ${limit}. ` +
      "A ply is one move by one side.",
  },

  map: {
    chosen: "The chosen position",
    leadsTo: "Its moves lead to",
    comesFrom: "It is reached from",
    none: "No position.",
    /** @type {(side: string) => string} */
    blocked: (side) => `${sides[side]} cannot move, and has lost.`,
    /** @type {(side: string, lost: number, won: number, drawn: number) => string} */
    summary: (side, lost, won, drawn) => `With ${sides[side]} to move there are ` +
      `${counted(lost + won + drawn, "position")}: ` +
      `${lost} lost (red), ${won} won (green) and ${drawn} drawn. ` +
      "Their values follow backwards from the end of the game. A ply is one move by one side.",
    /** @type {(side: string, value: Value, count: number) => string} */
    group: (side, [verdict, plies], count) => (verdict === 0 ? "Drawn" :
      plies === 0 ? `${sides[side]} has lost` :
        `${sides[side]} ${english.value([verdict, plies])}`) + ` (${count})`,
    /** @type {(value: Value) => string} */
    reason: ([verdict, plies]) => plies === 0 && verdict !== 0 ? "No piece can move." : [
      "Every move leaves the opponent a won position.",
      "No move wins, and some move keeps the draw. Careful play never ends.",
      "Some move leaves the opponent a lost position."][verdict + 1],
    /** @type {(count: number) => string} */
    showAll: (count) => `Show all ${count}`,
  },

  analyse: "Analyse",
  engine: "Engine",
  noEngine: "None of the server's engines can play these rules.",
  gameOver: "The game is over.",
  think: "On",
  thinkingTime: "Time",
  /** @type {(count: number) => string} */
  nodes: (count) => `${count.toLocaleString("en", { notation: "compact" })} nodes`,
  /** @type {(side: string) => string} */
  scoresFor: (side) => `Scores are for ${sides[side]}`,
  trueValues: "True values",
  /** @type {(pieces: number) => string} */
  noTable: (pieces) =>
    `There is no table for ${counted(pieces, "piece")}, so this position has no true value.`,
  mainLine: "The game",
  forgetLine: "Forget this line",
  review: "Score every move",
  /** @type {(done: number, all: number) => string} */
  stopReview: (done, all) => `Stop (${done} of ${all})`,
  turningPoints: "The moves that cost most, by the engine's quick look:",
  noTurningPoint: "By the engine's quick look, no single move cost much.",
  noScores: "This engine gives no scores.",
  /** @type {(forBlack: boolean) => string} */
  forcedEnd: (forBlack) => `${sides[forBlack ? "x" : "o"]} wins`,
  position: "Position",
  setUp: "Set up",
  setUpHelp: "Click a point for a black piece, again for a white one, and again for none. Drag to move one.",
  needsPieces: "To analyse or play, give each side a piece.",
  sideToMove: "To move",
  clearBoard: "Clear",
  pasteHelp: "Paste a FEN, moves, a PGN game or a link",
  pasteOneGame: "This text is too long for one game. Please paste one game.",
  open: "Open",
  share: "Share",
  shared: { fen: "FEN", moves: "Moves", link: "Link" },
  copy: "Copy",
  copied: "Copied",
  copyByHand: "Ctrl-C",

  events: "Events",
  event: "Event",
  /** @type {Words} */
  formats: {
    roundrobin: "Round robin", gauntlet: "Gauntlet", swiss: "Swiss", knockout: "Knockout", placing: "Placing",
  },
  ratingList: "Rating list",
  /** @type {(games: number, players: number) => string} */
  listBasis: (games, players) => `${counted(players, "player")}, by ${counted(games, "game")} of all events.`,
  noEvents: "There are no results yet. Play some games, and they will appear here:",
  /** @type {Words} */
  states: { running: "Running", unfinished: "Unfinished", finished: "Finished", imported: "Imported" },
  /** @type {(games: number, planned: number) => string} */
  progress: (games, planned) => planned > games ?
    `${games.toLocaleString("en")} of ${counted(planned, "game")}` : counted(games, "game"),
  /** @type {(count: number) => string} */
  playerCount: (count) => counted(count, "player"),
  /** @type {(count: number) => string} */
  variantCount: (count) => counted(count, "variant"),
  ratings: "Ratings",
  player: "Player",
  score: "Score",
  games: "Games",
  tally: "Won, drawn, lost",
  /** @type {(tally: Tally) => string} */
  tallyInWords: ({ wins, draws, losses }) =>
    [counted(wins, "win"), counted(draws, "draw"), counted(losses, "loss", "losses")].join(", "),
  noGames: "No games.",
  /** @type {(events: string[]) => string} */
  withdrewFrom: (events) =>
    `This player has withdrawn from ${events.join(", ")}. Its games there do not count.`,
  all: "All",
  intervalNote: "The bars are 95% intervals of the distance from the list's mean.",
  partIntervalNote:
    "The bars are 95% intervals of the distance from the mean of the group's unmarked players.",
  boundNote: "A clean sweep gives only a bound: ≥ at least, ≤ at most, ~ between two sweeps.",
  /** @type {(elo: string) => string} */
  advantageNote: (elo) => `The first move is worth ${elo} Elo.`,
  /** @type {(groups: number) => string} */
  groupNote: (groups) => `The players form ${groups} groups that never met; compare only within one.`,
  /** @type {(distinct: number, games: number) => string} */
  copyNote: (distinct, games) => `${distinct.toLocaleString("en")} of the ${counted(games, "game")} ` +
    "are distinct; the intervals count copies once.",
  /** @type {(count: number) => string} */
  forfeits: (count) => counted(count, "forfeit"),
  standings: "Standings",
  pointsColumns: ["Points", "Direct encounter", "Sonneborn-Berger", "Buchholz"],
  /** @type {(round: number) => string} */
  shortRound: (round) => `R${round}`,
  /** @type {(row: number) => string} */
  againstRow: (row) => `v${row}`,
  roundsNote: "Each round gives the points won, and the opponent's row. A bye or a walkover gives all of a " +
    "round's points. Rows marked = are level in everything.",
  bye: "bye",
  walkover: "walkover",
  withdrawn: "withdrawn",
  /** @type {(name: string) => string} */
  inherited: (name) => `played before ${name} took over`,
  bySeed: "level; the higher seed goes on",
  /** @type {(count: number) => string} */
  playoffs: (count) => `with ${counted(count, "play-off")}`,
  /** @type {(ties: number, round: number) => string} */
  knockoutRound: (ties, round) =>
    ["Final", "Semi-finals", "Quarter-finals"][Math.log2(ties)] ?? `Round ${round}`,
  /** @type {(name: string) => string} */
  champion: (name) => `${name} wins.`,
  /** @type {(player: string, opponent: string) => string} */
  lead: (player, opponent) => `Elo for ${player} against ${opponent}`,
  leadNote: "The bar is the 95% interval of the difference.",
  /** @type {(player: string, chance: string) => string} */
  superiority: (player, chance) => `The likelihood that ${player} is the stronger is ${chance}.`,
  crosstable: "Crosstable",
  /** @type {(ofEvent: boolean) => string} */
  crosstableNote: (ofEvent) =>
    `The row's score against the column.${ofEvent ? " Choose a cell to list its games." : ""}`,
  /** @type {(players: number) => string} */
  noCrosstable: (players) =>
    `${players} players are too many for a crosstable. ` +
    "Each player's page has its score against each opponent.",
  /** @type {(rank: number, players: number, grouped: boolean) => string} */
  rankAmong: (rank, players, grouped) => grouped ? "From the mean of its group in the list" :
    `From the list's mean; rank ${rank} of ${players}`,
  byOpponent: "By opponent",
  byEnding: "By ending",
  bySide: "By side",
  byVariant: "By variant",
  byEvent: "By event",
  notKnown: "not recorded",
  /** @type {(games: number) => string} */
  againstItself: (games) => `${counted(games, "game")} against itself, which no rating or score counts.`,
  /** @type {(seconds: number) => string} */
  duration: (seconds) => seconds < 1 ? `${roughly(1000 * seconds)} ms` : `${roughly(seconds)} s`,
  /** @type {(duration: string) => string} */
  longest: (duration) => `The longest took ${duration}`,
  meanDepth: "Depth",
  /** @type {(moves: number) => string} */
  meanOfMoves: (moves) => `Means of ${counted(moves, "move")}`,
  meanNodes: "Nodes a move",
  roughly,
  /** @type {(nodes: number) => string} */
  speed: (nodes) => `${roughly(nodes)} a second`,
  sweeps: "Strength by setting",
  /** @type {(setting: string, logarithmic: boolean) => string} */
  sweepOf: (setting, logarithmic) => `Elo against ${setting}${logarithmic ? ", on a logarithmic axis" : ""}`,
  openDots: "An open dot is only a bound.",
  exam: {
    tasks: { moves: "Exam of moves", wins: "Exam of wins", exploit: "Exam of exploits" },
    notes: {
      moves: "A score is the share of right moves, with its 95% interval. A right move holds a draw, " +
        "keeps a win that most moves lose, or else makes progress by the quickest win.",
      wins: "A score is the share of games won against perfect defence, with its 95% interval. " +
        "Beside it is how many more plies those wins took than perfect play does.",
      exploit: "From the start, the opponent tries every move that risks nothing. Where a player's answers " +
        "vary, a line may not work again, and its safety holds only for the answers that it gave.",
    },
    /** @type {(answers: number, planned: number) => string} */
    progress: (answers, planned) => planned > answers ?
      `${answers.toLocaleString("en")} of about ${counted(planned, "answer")}` : counted(answers, "answer"),
    noResults: "No player has answered everything yet.",
    variant: "Variant",
    player: "Player",
    positions: "Positions",
    score: "Score",
    /** @type {(kind: string) => string} */
    kind: (kind) => kind[0].toUpperCase() + kind.slice(1),
    /** @type {(side: string) => string} */
    as: (side) => `As ${sides[side]}`,
    /** @type {(state: string, plies: number) => string} */
    safety: (state, plies) => state === "beaten" ? `goes wrong at ply ${plies + 1}` :
      state === "open" ? `safe for ${counted(plies, "ply", "plies")}` :
        state === "safe" ? "always safe" : "lost from the start",
    varies: "Answers vary",
    /** @type {(varied: number, repeated: number) => string} */
    varied: (varied, repeated) => `${varied} of ${repeated} asked twice`,
    changes: "Against earlier players",
    earlier: "Earlier",
    lead: "Ahead by",
    gained: "Gained",
    lost: "Lost",
    wrong: "Wrong answers",
    lines: "The shortest ways to beat it",
    allWrong: "All wrong answers",
    /** @type {(other: string) => string} */
    lostSince: (other) => `Lost since ${other}`,
    /** @type {(other: string) => string} */
    gainedSince: (other) => `Gained since ${other}`,
    /** @type {(move: string, value: string, rule: string) => string} */
    played: (move, value, rule) => `${move} ${value}${rule && ` (${rule})`}`,
    /** @type {(plies: number) => string} */
    after: (plies) => `A line of ${counted(plies, "ply", "plies")}`,
    /** @type {(moves: string, value: string) => string} */
    best: (moves, value) => moves ? `Right: ${moves}; the best ${value}` :
      `From its start, perfect play ${value}`,
    more: "Show more",
    /** @type {(count: number) => string} */
    count: (count) => count === 0 ? "None was found." :
      `${counted(count, "position")}. Each opens in the analysis.`,
    needsServer: " For that, run tiaojia-arena serve on this exam's database.",
  },
  tuning: "Tuning",
  /** @type {(done: number, rounds: number) => string} */
  tunedValues: (done, rounds) => done < rounds ?
    `The best values so far, after ${done.toLocaleString("en")} of ${counted(rounds, "round")}:` :
    `The values to use, after ${counted(rounds, "round")}:`,
  /** @type {(option: string) => string} */
  pathOf: (option) => `${option} against the round`,
  /** @type {(low: number, high: number) => string} */
  soughtIn: (low, high) => `sought from ${low} to ${high}`,
  tuningNote: "Each value against the round. The dashed line is the mean of the later half of its path, " +
    "which is steadier than its end. Only a match shows whether the values are stronger.",
  sprt: "Sequential test",
  /** @type {(players: string[], test: Sprt) => string} */
  sprtNote: ([first, second], test) =>
    `Does ${first} lead ${second} by ${test.elo0} (H0) or by ${test.elo1} (H1) ${test.model} Elo?`,
  /** @type {(verdict: string) => string} */
  verdict: (verdict) =>
    verdict === "stuck" ? "SPRT stuck" : verdict ? `${verdict} accepted` : "SPRT undecided",
  sprtPath: "The log-likelihood ratio against the number of games",
  /** @type {(counts: number[]) => string} */
  sprtCounts: (counts) =>
    `${counts.length === 5 ? "Pairs that scored 0 to 2" : "Lost, drawn, won"}: ${counts.join(", ")}`,
  result: "Result",
  ended: "Ending",
  plies: "Plies",
  /** @type {(outcome: string, ofPlayer: boolean) => string} */
  outcomeFilter: (outcome, ofPlayer) =>
    (ofPlayer ? ["Won", "Drawn", "Lost"] : ["1–0", "½–½", "0–1"])[["win", "draw", "loss"].indexOf(outcome)],
  order: "Order",
  orders: { oldest: "Oldest first", newest: "Newest first" },
  /** @type {(count: number) => string} */
  newerGames: (count) => `Show ${counted(count, "new game")}`,
  /** @type {(first: number, last: number, total: number) => string} */
  range: (first, last, total) =>
    `${first.toLocaleString("en")}–${last.toLocaleString("en")} of ${total.toLocaleString("en")}`,
  previousPage: "Previous",
  nextPage: "Next",
  /** @type {(held: number, games: number) => string} */
  reportHolds: (held, games) => `This file holds only the first ${held.toLocaleString("en")} of the ` +
    `event's ${counted(games, "game")}. The ratings and the totals count them all.`,
  /** @type {(played: number, held: number, offset: number, shown: number) => string} */
  someHeld: (played, held, offset, shown) => `${counted(played, "game")}, of which this file holds ` +
    `${held || "none"}${shown > 0 && shown < held ? `; here are ${offset + 1}–${offset + shown}` : ""}`,
  /** @type {(date: Date) => string} */
  reportMade: (date) => `The results as they stood on ${moment(date)}.`,
  notInReport: "This file does not hold that event, player or game.",

  /** @type {(number: number) => string} */
  gameNumber: (number) => `Game ${number}`,
  previousGame: "‹ Previous",
  nextGame: "Next ›",
  /** @type {(opponent: string) => string} */
  against: (opponent) => `against ${opponent}`,
  /** @type {(place: number, total: number, partial: boolean) => string} */
  placeAmong: (place, total, partial) =>
    `${place.toLocaleString("en")} of ${total.toLocaleString("en")}${partial ? " in this file" : ""}`,
  errorOutput: "What the engine wrote to its standard error",
  flip: "Turn the board",
  first: "First position",
  previous: "Back one move",
  next: "Forward one move",
  last: "Last position",
  autoplay: "Play or pause",
  ply: "Ply",
  scores: "Scores",
  /** @type {(name: string) => string} */
  opinionOf: (name) => `as ${name} saw it`,
  scoreNote: "Scores by ply; above the line is good for Black.",
  trueValue: "won with perfect play",
  /** @type {(side: string, ply: number, move: string) => string} */
  losingMove: (side, ply, move) => `${sides[side]} lost the game at ply ${ply}, with ${move}.`,
  /** @type {(side: string, ply: number, move: string) => string} */
  thrownWin: (side, ply, move) => `${sides[side]} threw away a win at ply ${ply}, with ${move}.`,
  /** @type {(move: string, wins: boolean) => string} */
  better: (move, wins) => `${move} would have ${wins ? "won" : "held the draw"}.`,
  /** @type {(side: string) => string} */
  lostFromStart: (side) => `${sides[side]} was lost from the opening position on.`,
  showMe: "Show me",
  playFromHere: "Play from here",
  /** @type {(position: string) => string} */
  fromOpening: (position) => `From the position ${position}`,
  /** @type {(name: string) => string} */
  movesFirst: (name) => `${name} moves first.`,
  unknownRules: "The rules of this game are not known, so there is no board.",
};

// What the page is sent. The C++ of engine/views and arena/web makes these shapes.

type Side = "x" | "o";
type Result = "none" | "p1win" | "p2win" | "draw";
/** For the side to move or that moved: 1 win, 0 draw or -1 loss, and the plies to the end. */
type Value = [number, number];

interface Variant {
  name: string;
  title: string;
  aliases: string[];
  region: string;
  points: string[];
  lines: string[];
  arcs: string[];
  marks: { between: string; label: string }[];
  start: string;
  move: string;
  captures: string[];
  captured: string;
  clear: string;
  chain: boolean;
  carry_last_two: boolean;
  spare_last: boolean;
  traps: string[];
  extra_turn: boolean;
  leap_from: string[];
  leap_line: string[];
  guarded: string[];
  first_move_block: boolean;
  ply_limit: number;
}

/** A pass has no path. */
interface Move {
  text: string;
  path?: string[];
  leap?: boolean;
  spared?: string;
  waves?: string[][];
  value?: Value;
  repeats?: boolean;
}

/** What an engine said of its move, from its own side. */
interface Opinion {
  score?: number;
  mate?: number;
  depth?: number;
  nodes?: number;
  micros?: number;
}

interface Frame extends Opinion {
  /** For each of the variant's points: x, o or a dot. */
  stones: string;
  side: Side;
  /** As in the position's FEN. It is also the number of the move that is played here. */
  ply: number;
  move?: Move;
  value?: Value;
  better?: Move;
  decisive?: boolean;
}

interface EngineMove extends Opinion {
  move: string;
}

/** An engine's best lines so far. */
interface Thought {
  lines: (Opinion & { moves: Move[] })[];
  nodes?: number;
  done: boolean;
  /** Its choice, once it is done. */
  move?: string;
}

interface Refusal {
  error: string;
  status: number;
  kind?: string;
  subject?: string;
}

interface GameState {
  /** What a request calls it: its name if it is on offer, and otherwise stored/LABEL. */
  variant: string;
  rules: Variant;
  /** The places of those that can play it. */
  engines: number[];
  frames: Frame[];
  choices: Move[];
  fen: string;
  result: Result;
  reason: string;
}

interface EngineOffer {
  name: string;
  timed: boolean;
  strategy?: { choices: string[]; usual: string };
  skill?: { min: number; max: number; usual: number };
}

interface Offers {
  first: string;
  variants: Variant[];
  /** The names of those that are small enough for a map. */
  mapped: string[];
  engines: EngineOffer[];
}

interface GameRequest {
  variant: string;
  fen: string;
  moves: string;
}

interface EngineRequest {
  engine: number;
  strategy?: string;
  skill?: number;
  movetime?: number;
  /** The moves to choose from. */
  among?: string;
  /** How many best lines to follow, from 1 to the usual 3. */
  lines?: number;
}

/** The rules and the engines. */
interface GameSource {
  offers(): Promise<Offers>;
  ask(route: "position" | "read" | "map", request: object): Promise<any>;
  /** The engine stops once it is unwanted. */
  think(request: GameRequest & EngineRequest, unwanted: AbortSignal, onThought: (thought: Thought) => unknown):
    Promise<void>;
}

interface MapMove extends Move {
  /** The index of the next position, unless a side has no piece left. */
  to?: number;
  /** The same side moves again, so the colours are not exchanged. */
  again: boolean;
}

/** Every position with Black to move. */
interface PositionMap {
  variant: string;
  ply: number;
  positions: { stones: string; value: Value; moves: MapMove[] }[];
}

interface Progress {
  name: string;
  created: string;
  state: "running" | "unfinished" | "finished" | "imported";
  games: number;
  planned: number;
  players: string[];
  variants: string[];
  /** Some games have rules that we lack, and in those, as in chess, Black may move second. */
  foreign: boolean;
  verdict?: string;
  /** An exam's task. Its `games` are answers. */
  exam?: ExamTask;
}

interface Tally {
  games: number;
  score: number;
  wins: number;
  draws: number;
  losses: number;
}

interface PointsRow {
  player: string;
  version: string;
  rank: number;
  name: string;
  points: number;
  games: number;
  direct_encounter: number;
  sonneborn_berger: number;
  buchholz: number;
}

/** Of a Swiss or a knockout. A bye has one side, and a withdrawn player no name.
 * A place is inherited where a player that has since been replaced played for it. */
interface Meeting {
  sides: { name: string | null; points: number; through: boolean; inherited: boolean }[];
  games: number;
  playoffs: number;
}

interface RatedPlayer extends Tally {
  rank: number;
  name: string;
  elo: number;
  error95: number;
  forfeits: number;
  version: string;
  bound: "at-least" | "at-most" | "between" | null;
  group: number;
}

interface RatingList {
  variant?: string;
  games: number;
  distinct_games: number;
  groups: number;
  players: RatedPlayer[];
  advantages: { variant: string; elo: number; error95: number; fitted: boolean }[];
  crosstable: (Tally & { player: string; opponent: string })[] | null;
}

interface Sprt {
  elo0: number;
  elo1: number;
  model: string;
  lower: number;
  upper: number;
  verdict: string;
  counts: number[];
  /** Games counted, and the log-likelihood ratio. */
  path: [number, number][];
}

interface Ratings extends RatingList {
  variants: RatingList[];
}

/** Players that differ only in the value of one setting. */
interface Sweep {
  engine: string;
  setting: string;
  steps: { value: string; name: string }[];
}

interface Rated {
  ratings: Ratings;
  sweeps: Sweep[];
}

/** The first of two players against the second. */
interface Match {
  player: string;
  elo: number;
  error95: number;
  los: number;
}

interface Tuning {
  rounds: number;
  options: { name: string; low: number; high: number }[];
  /** From round 0, the start, to the last that is done. */
  path: { round: number; params: Record<string, number> }[];
  /** The values to use. */
  params: Record<string, number>;
}

interface Standings extends Rated {
  progress: Progress;
  format?: string;
  points?: PointsRow[];
  rounds?: Meeting[][];
  match?: Match | null;
  sprt?: Sprt;
  tuning?: Tuning;
  exam?: Exam;
}

type ExamTask = "moves" | "wins" | "exploit";

/** As `exam -json` prints it, but with only the wrong answers. */
interface Exam {
  task: ExamTask;
  variants: ExamVariant[];
  results: ExamResult[];
  changes: ExamChange[];
}

interface ExamVariant {
  name: string;
  label: string;
  rules: Variant;
}

interface ExamMark {
  positions: number;
  score: number;
  error95: number;
  plies?: number;
  perfect_plies?: number;
}

/** An exploit has no score, and only it has `sides` and what follows. */
interface ExamResult extends ExamMark {
  name: string;
  variant: string;
  kinds?: (ExamMark & { group: string; kind: string })[];
  answers?: ExamAnswer[];
  sides?: { side: Side; state: "lost" | "beaten" | "open" | "safe"; safe_plies: number | null }[];
  lines?: ExamAnswer[];
  repeated?: number;
  varied?: number;
}

/** A move, or a line of play from `fen` or else from the start. */
interface ExamAnswer {
  fen?: string;
  best_value?: string;
  right_moves?: string[];
  side?: Side;
  moves?: string;
  plies?: number;
  last_fen?: string;
  ending?: string;
  move?: string | null;
  value?: string | null;
  fault?: string | null;
}

interface ExamChange {
  variant: string;
  player: string;
  other: string;
  difference: number;
  error95: number;
  gained: string[];
  lost: string[];
}

/** So many games of an event, a variant and two players had that result and reason. */
type GameCount = [string, string, string, string, Result, string, number];

interface Player {
  /** The events that it has left. */
  withdrawn?: string[];
  name: string;
  version: string;
  limits: string;
  command?: string;
  options?: string;
}

/** Of a player's moves, as in `stats -json`. */
interface MoveStats {
  name: string;
  moves: number;
  mean_seconds: number | null;
  longest_seconds: number | null;
  mean_depth: number | null;
  mean_nodes: number | null;
  nodes_per_second: number | null;
}

interface GameKind {
  variant: string;
  p1: string;
  p2: string;
  result: Result;
  reason: string;
}

interface GameSummary extends GameKind {
  number: number;
  plies: number;
}

interface StoredGame extends GameSummary {
  detail: string;
  opening: string;
  rules: Variant | null;
  frames: Frame[];
  moves?: string;
  /** Who made the first of `moves`. */
  starter?: string;
  problem?: string;
}

interface GameQuery {
  player: string;
  opponent: string;
  variant: string;
  outcome: string;
  ending: string;
  order: string;
  /** An earlier page's `latest`, to leave out the games that were stored since; or 0. */
  through: number;
  offset: number;
  limit: number;
  around?: number;
}

interface GamePage {
  total: number;
  games: GameSummary[];
  latest: number;
  /** How many `through` left out. */
  newer: number;
  /** Where the game `around` stands in the list, and its neighbours' numbers. */
  place?: number;
  previous?: number;
  next?: number;
  /** In a report: how many such games were played, and how many of the event's it holds. */
  played?: number;
  held?: number;
}

interface EventArchive {
  standings: Standings;
  stats: MoveStats[];
  games: StoredGame[];
  rules: Record<string, Variant | null>;
}

/** What a report holds across its events. */
interface Overview {
  made: string;
  list: Rated;
  /** Left out if there is only one event. */
  stats?: MoveStats[];
  counts: GameCount[];
  players: Record<string, Player>;
}

/** The stored results, from the server or from within a report. */
interface ResultSource {
  live: boolean;
  events(): Promise<Progress[]>;
  progress(event: string): Promise<Progress>;
  standings(event: string): Promise<Standings>;
  ratings(): Promise<Rated>;
  player(name: string): Promise<Player & { counts: GameCount[] }>;
  /** Empty if the player has no games there. An empty event means all. */
  stats(name: string, event: string): Promise<MoveStats[]>;
  games(event: string, query: GameQuery): Promise<GamePage>;
  game(event: string, number: number): Promise<StoredGame>;
}

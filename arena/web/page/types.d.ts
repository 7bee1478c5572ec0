// What the server sends. The files arena/web/*.cpp make these shapes.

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
  move?: Move;
  value?: Value;
  better?: Move;
  decisive?: boolean;
}

interface GameState {
  frames: Frame[];
  choices: Move[];
  fen: string;
  result: Result;
  reason: string;
}

interface EngineOffer {
  name: string;
  variants: string[];
  timed: boolean;
  strategy?: { choices: string[]; usual: string };
  skill?: { min: number; max: number; usual: number };
}

interface Offers {
  first: string;
  variants: Variant[];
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
}

interface Tally {
  games: number;
  score: number;
  wins: number;
  draws: number;
  losses: number;
}

interface PointsRow {
  rank: number;
  name: string;
  points: number;
  direct_encounter: number;
  sonneborn_berger: number;
  buchholz: number;
}

interface RatedPlayer extends Tally {
  rank: number;
  name: string;
  elo: number;
  error95: number;
  forfeits: number;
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

interface Standings {
  points?: PointsRow[];
  progress: Progress;
  ratings: RatingList & { variants: RatingList[] };
  sprt?: Sprt;
}

interface GameSummary {
  number: number;
  variant: string;
  p1: string;
  p2: string;
  result: Result;
  reason: string;
  plies: number;
}

interface StoredGame extends GameSummary {
  detail: string;
  opening: string;
  rules: Variant | null;
  frames: Frame[];
  moves?: string;
  problem?: string;
}

interface GameQuery {
  player: string;
  opponent: string;
  variant: string;
  outcome: string;
  order: string;
  offset: number;
  limit: number;
}

interface EventArchive {
  standings: Standings;
  games: StoredGame[];
  rules: Record<string, Variant | null>;
}

/** The stored results, from the server or from within a report. */
interface ResultSource {
  live: boolean;
  events(): Promise<Progress[]>;
  progress(event: string): Promise<Progress>;
  standings(event: string): Promise<Standings>;
  games(event: string, query: GameQuery): Promise<{ total: number; games: GameSummary[] }>;
  game(event: string, number: number): Promise<StoredGame>;
}

// Narrows the list of legal moves down to one, a click or a drag at a time.

/** @typedef {import("./board.js").PointMark} PointMark */

/**
 * The origin, the destination and perhaps the spared piece; none for a pass.
 * @param {Move} move
 */
function clicksOf({ path, spared }) {
  return path ? [path[0], path[path.length - 1], ...spared ? [spared] : []] : [];
}

/**
 * Quick wins, slow wins, draws, slow losses, quick losses.
 * @param {Move} move
 */
export function merit({ value }) {
  return value ? value[0] * (1e7 - value[1]) : -Infinity;
}

/**
 * @template {Move} T
 * @param {T[]} moves
 */
export function bestFirst(moves) {
  return [...moves].sort((a, b) => merit(b) - merit(a) || 0);
}

export class Picking {
  /** @type {Move[]} none while no person may move */
  choices = [];
  /** @type {string[]} */
  clicks = [];

  /**
   * @param {() => void} onChange
   * @param {(move: Move) => void} onMove
   */
  constructor(onChange, onMove) {
    this.onChange = onChange;
    this.onMove = onMove;
  }

  /** @param {Move[]} choices */
  offer(choices) {
    [this.choices, this.clicks] = [choices, []];
  }

  /** @param {string[]} clicks */
  beginningWith(clicks) {
    return this.choices.filter((move) => clicks.every((point, index) => clicksOf(move)[index] === point));
  }

  /**
   * A point that leads nowhere lets go of the piece, or takes up another.
   * @param {string | null} point
   */
  pick(point) {
    if (this.choices.length === 0) return;
    const attempts = point === null || point === this.clicks[0] ? [] : [[...this.clicks, point], [point]];
    this.clicks = attempts.find((clicks) => this.beginningWith(clicks).length > 0) ?? [];
    const [move] = this.beginningWith(this.clicks);
    if (move?.path && clicksOf(move).length === this.clicks.length) this.onMove(move);
    else this.onChange();
  }

  /** @param {string} point */
  canLift(point) {
    return this.beginningWith([point]).length > 0;
  }

  /** @param {string} point */
  lift(point) {
    this.clicks = [];
    this.pick(point);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  drop(from, to) {
    const [move] = this.beginningWith([from, to]);
    if (!move) return false;
    this.clicks = [from];
    this.pick(to);
    return !move.spared;
  }

  /**
   * @param {boolean} withValues
   * @returns {Map<string, PointMark>}
   */
  marks(withValues) {
    /** @type {Map<string, PointMark>} */
    const marks = new Map(this.clicks.map((point) => [point, { kind: "chosen" }]));
    for (const move of this.beginningWith(this.clicks)) {
      const point = clicksOf(move)[this.clicks.length];
      if (!point || marks.has(point)) continue;
      /** @type {PointMark["kind"][]} */
      const kinds = ["movable", move.waves ? "taking" : "target", "sparable"];
      const best = withValues ? bestFirst(this.beginningWith([...this.clicks, point]))[0] : undefined;
      marks.set(point, { kind: kinds[this.clicks.length], value: best?.value });
    }
    return marks;
  }
}

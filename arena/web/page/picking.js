// Narrows the server's list of legal moves down to one, a click at a time.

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
function merit({ value }) {
  return value ? value[0] * (1e7 - value[1]) : -Infinity;
}

/**
 * @param {Move[]} moves
 * @returns {Move | undefined}
 */
export function bestOf(moves) {
  return [...moves].sort((a, b) => merit(b) - merit(a) || 0)[0];
}

export class Picking {
  /** @type {string[]} */
  clicks = [];

  /** @param {Move[]} choices */
  constructor(choices) {
    this.choices = choices;
  }

  /** @param {string[]} clicks */
  beginningWith(clicks) {
    return this.choices.filter((move) => clicks.every((point, index) => clicksOf(move)[index] === point));
  }

  /**
   * A point that leads nowhere lets go of the piece, or takes up another.
   * @param {string | null} point
   * @returns {Move | undefined} the move, once it is complete
   */
  pick(point) {
    const attempts = point === null || point === this.clicks[0] ? [] : [[...this.clicks, point], [point]];
    this.clicks = attempts.find((clicks) => this.beginningWith(clicks).length > 0) ?? [];
    const [move] = this.beginningWith(this.clicks);
    return move?.path && clicksOf(move).length === this.clicks.length ? move : undefined;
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
      const best = withValues ? bestOf(this.beginningWith([...this.clicks, point])) : undefined;
      marks.set(point, { kind: kinds[this.clicks.length], value: best?.value });
    }
    return marks;
  }
}

// Where a board's points and lines lie in the drawing.

/** @typedef {{ x: number, y: number }} Spot */

export const spacing = 100;
const stepsPerCurve = 24;

/**
 * @param {Spot} from
 * @param {Spot} to
 */
export function distance(from, to) {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/**
 * @param {Spot} a
 * @param {Spot} b
 * @returns {Spot}
 */
export function halfway(a, b) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/**
 * Twice the signed area of a triangle: which way it turns.
 * @param {Spot} a
 * @param {Spot} b
 * @param {Spot} c
 */
function turn(a, b, c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/**
 * The way from `from` to `to` on the circle through them and `third`, not passing `third`.
 * @param {Spot} from
 * @param {Spot} to
 * @param {Spot} third not in line with the others
 * @returns {Spot[]}
 */
function circleArc(from, to, third) {
  const area = turn(from, to, third);
  const [toSquare, thirdSquare] = [distance(from, to) ** 2, distance(from, third) ** 2];
  const centre = {
    x: from.x + ((third.y - from.y) * toSquare - (to.y - from.y) * thirdSquare) / (2 * area),
    y: from.y + ((to.x - from.x) * thirdSquare - (third.x - from.x) * toSquare) / (2 * area),
  };
  const [start, end] = [from, to].map((spot) => Math.atan2(spot.y - centre.y, spot.x - centre.x));
  const whole = 2 * Math.PI * Math.sign(area);
  const sweep = (end - start + whole) % whole;
  const radius = distance(centre, from);
  return Array.from({ length: stepsPerCurve + 1 }, (_, step) => ({
    x: centre.x + radius * Math.cos(start + sweep * step / stepsPerCurve),
    y: centre.y + radius * Math.sin(start + sweep * step / stepsPerCurve),
  }));
}

export class Geometry {
  /** @type {Map<string, Spot[]>} the way between two neighbours, by "a1 b1" */
  ways = new Map();

  /**
   * @param {Pick<Variant, "points" | "lines" | "arcs">} variant
   * @param {boolean} turned seen from the second player's seat
   */
  constructor(variant, turned) {
    this.points = variant.points;
    this.scale = turned ? -spacing : spacing;
    const spots = variant.points.map((point) => this.spot(point));
    this.centre = {
      x: spots.reduce((sum, spot) => sum + spot.x, 0) / spots.length,
      y: spots.reduce((sum, spot) => sum + spot.y, 0) / spots.length,
    };
    /** Each line as the spots that it runs through. Straight ones come last, to be preferred. */
    this.strokes = [...variant.arcs.map((line) => this.trace(line.split(" "), true)),
      ...variant.lines.filter((line) => !variant.arcs.includes(line))
        .map((line) => this.trace(line.split(" "), false))];
    const [xs, ys] = [this.strokes.flat().map(({ x }) => x), this.strokes.flat().map(({ y }) => y)];
    this.bounds = {
      left: Math.round(Math.min(...xs)), right: Math.round(Math.max(...xs)),
      top: Math.round(Math.min(...ys)), bottom: Math.round(Math.max(...ys)),
    };
  }

  /**
   * @param {string} point
   * @returns {Spot}
   */
  spot(point) {
    return {
      x: (point.charCodeAt(0) - "a".charCodeAt(0)) * this.scale,
      y: (1 - Number(point[1])) * this.scale,
    };
  }

  /**
   * @param {Spot} spot
   * @param {string[]} points
   * @returns {string | undefined}
   */
  nearest(spot, points = this.points) {
    return [...points].sort((a, b) => distance(spot, this.spot(a)) - distance(spot, this.spot(b)))[0];
  }

  /**
   * Where an arrow key leads. Left and right visit every point of a rank, and up and down every
   * rank, so on any board all can be reached.
   * @param {string} point
   * @param {Spot} direction
   */
  neighbour(point, direction) {
    const from = this.spot(point);
    const ahead = this.points.filter((other) => {
      const { x, y } = this.spot(other);
      return (x - from.x) * direction.x + (y - from.y) * direction.y > 0;
    });
    /** @param {string} other */
    const ranksAway = (other) => Math.abs(this.spot(other).y - from.y);
    const fewest = Math.min(...ahead.map(ranksAway));
    return this.nearest(from, ahead.filter((other) => ranksAway(other) === fewest)) ?? point;
  }

  /**
   * The spots that a piece passes on its way over these points.
   * @param {string[]} points
   */
  route(points) {
    return [this.spot(points[0]), ...points.slice(1).flatMap((point, index) =>
      this.ways.get(`${points[index]} ${point}`)?.slice(1) ?? [this.spot(point)])];
  }

  /**
   * @param {string[]} points
   * @param {boolean} curved
   */
  trace(points, curved) {
    points.slice(1).forEach((point, index) => {
      const [from, to] = [this.spot(points[index]), this.spot(point)];
      const way = curved ? this.curve(from, to, points[index + 2] ?? points[index - 1]) : [from, to];
      this.ways.set(`${points[index]} ${point}`, way);
      this.ways.set(`${point} ${points[index]}`, [...way].reverse());
    });
    return this.route(points);
  }

  /**
   * With no third point to fix the circle, the curve bows away from the board's middle.
   * @param {Spot} from
   * @param {Spot} to
   * @param {string | undefined} neighbour
   */
  curve(from, to, neighbour) {
    if (neighbour && turn(from, to, this.spot(neighbour)) !== 0) {
      return circleArc(from, to, this.spot(neighbour));
    }
    const inward = 1.2 * (Math.sign(turn(from, to, this.centre)) || 1);
    const middle = halfway(from, to);
    return circleArc(from, to,
      { x: middle.x - (to.y - from.y) * inward, y: middle.y + (to.x - from.x) * inward });
  }
}

// Positions as text.

/**
 * Each cell of a FEN's grid, rank by rank, with the name that a point there has.
 * @param {string} fen
 */
function cellsOf(fen) {
  const ranks = fen.trim().split(" ")[0].replace(/\d/g, (run) => ".".repeat(Number(run))).split("/");
  return ranks.map((cells, row) => [...cells].map((cell, file) =>
    ({ cell, point: String.fromCharCode("a".charCodeAt(0) + file) + (ranks.length - row) })));
}

/**
 * The variant's start says where the board has no point.
 * @param {Variant} variant
 * @param {Pick<Frame, "stones" | "side" | "ply">} position
 */
export function fenOf({ start, points }, { stones, side, ply }) {
  const board = cellsOf(start).map((rank) =>
    rank.map(({ point }) => stones[points.indexOf(point)] ?? "-").join("")).join("/");
  return `${board.replace(/\.{1,9}/g, (run) => String(run.length))} ${side} ${ply}`;
}

/**
 * Reads what `fenOf` wrote, even a board on which no game can be played.
 * @param {Variant} variant
 * @param {string} fen
 * @returns {Pick<Frame, "stones" | "side"> | undefined} nothing unless it is of this board
 */
export function readFen({ points }, fen) {
  const cells = new Map(
    cellsOf(fen).flat().flatMap(({ point, cell }) => cell === "-" ? [] : [[point, cell]]));
  const [stones, side] = [points.map((point) => cells.get(point) ?? "?").join(""), fen.trim().split(" ")[1]];
  const fits = cells.size === points.length && /^[xo.]*$/.test(stones);
  return fits && (side === "x" || side === "o") ? { stones, side } : undefined;
}

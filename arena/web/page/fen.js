// Writes a position as text.

/**
 * The variant's start says where the board has no point.
 * @param {Variant} variant
 * @param {Pick<Frame, "stones" | "side" | "ply">} position
 */
export function fenOf({ start, points }, { stones, side, ply }) {
  const ranks = start.split(" ")[0].replace(/\d/g, (run) => ".".repeat(Number(run))).split("/");
  const board = ranks.map((cells, row) => [...cells].map((_, file) => {
    const point = String.fromCharCode("a".charCodeAt(0) + file) + (ranks.length - row);
    return stones[points.indexOf(point)] ?? "-";
  }).join("")).join("/");
  return `${board.replace(/\.{1,9}/g, (run) => String(run.length))} ${side} ${ply}`;
}

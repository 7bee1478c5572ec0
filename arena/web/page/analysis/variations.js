// A game, and the other lines that have been tried from its positions.

import { movesIn } from "../board/game-parts.js";

/**
 * @param {string[]} a
 * @param {string[]} b
 */
function sharedLength(a, b) {
  const parting = a.findIndex((move, index) => move !== b[index]);
  return parting < 0 ? a.length : parting;
}

export class Variations {
  /**
   * In the address each other line is how many moves it shares with the game, and then its own.
   * @param {URLSearchParams} parameters
   */
  constructor(parameters) {
    const game = movesIn(parameters.get("moves") ?? "");
    const others = (parameters.get("tried") ?? "").split(",").filter(Boolean).map(movesIn);
    /** Each from the first position. The game is the first. */
    this.lines = [game, ...others.map(([shared, ...own]) => [...game.slice(0, Number(shared)), ...own])];
    this.current = Math.min(Math.max(parseInt(parameters.get("line") ?? "", 10) || 0, 0), others.length);
  }

  get moves() {
    return this.lines[this.current];
  }

  get parameters() {
    const tried = this.lines.slice(1).map((line, index) => {
      const shared = this.parting(index + 1);
      return [shared, ...line.slice(shared)].join(" ");
    });
    return { moves: this.lines[0].join(" "), tried: tried.join(","), line: this.current || "" };
  }

  /**
   * How many moves a line shares with the game.
   * @param {number} line
   */
  parting(line) {
    return sharedLength(this.lines[line], this.lines[0]);
  }

  /**
   * Goes to a line that starts with these moves, and makes one if there is none. The game never grows.
   * @param {string[]} moves
   */
  follow(moves) {
    /** @param {string[]} line */
    const holds = (line) => sharedLength(moves, line) === moves.length;
    if (holds(this.moves)) return;
    const known = this.lines.findIndex(holds);
    const grows = sharedLength(this.moves, moves) === this.moves.length && this.current > 0;
    if (known >= 0) this.current = known;
    else if (grows) this.lines[this.current] = moves;
    else this.current = this.lines.push(moves) - 1;
  }

  /** @param {number} line */
  remove(line) {
    this.lines.splice(line, 1);
    this.current = this.current === line ? 0 : this.current - Number(this.current > line);
  }
}

// Names the move that decided a game, where the true values are known.

import { html } from "../dom.js";
import { say } from "../text/language.js";
import { moveText, trueWinner } from "./game-parts.js";
import { betterText } from "./walk.js";

/**
 * The move that lost; or if none did, the last that gave up a win.
 * @param {{ frames: Frame[], result: Result }} game
 * @param {(index: number) => void} onChoose
 */
export function lossNote({ frames, result }, onChoose) {
  const losing = frames.findIndex(({ decisive }) => decisive);
  const index = losing >= 0 ? losing :
    frames.map(({ better }, at) => Boolean(better) && frames[at - 1].value?.[0] === 1).lastIndexOf(true);
  const move = frames[index]?.move;
  if (move) {
    const { side, ply } = frames[index - 1];
    const sentence = losing >= 0 ? say.losingMove : say.thrownWin;
    return html("p", { class: "card loss-note" },
      html("span", {}, html("b", {}, sentence(side, ply, moveText(move))), " ", betterText(frames, index)),
      html("button", { name: "losing-move", onclick: () => onChoose(index) }, say.showMe));
  }
  const [winner, loser] = result === "p1win" ? ["x", "o"] : ["o", "x"];
  return result.endsWith("win") && frames.every((frame) => trueWinner(frame) === winner) &&
    html("p", { class: "card loss-note" }, say.lostFromStart(loser));
}

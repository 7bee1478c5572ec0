// Lets the pieces of a board be dragged, by mouse or by finger.

import { distance, spacing } from "./geometry.js";

/** In pixels of the screen. A shorter drag is a click. */
const leastDrag = 7;

/**
 * @param {import("./board.js").Board} board
 * @param {import("./board.js").Hand} hand
 */
export function enableDragging(board, hand) {
  const { element, geometry } = board;
  let [held, pressedAt, dragged] = ["", { x: 0, y: 0 }, false];

  /** @param {PointerEvent} event */
  const spotOf = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM()?.inverse());

  /** @param {PointerEvent} event */
  const pointUnder = (event) => {
    const point = geometry.nearest(spotOf(event)) ?? "";
    return distance(spotOf(event), geometry.spot(point)) < 0.6 * spacing ? point : "";
  };

  /** @param {string} target */
  const release = (target) => {
    const from = held;
    held = "";
    if (!from || !dragged) return;
    element.classList.remove("dragging");
    board.dropped = from;
    board.place(from, geometry.spot(target || from));
    if (target && target !== from && hand.drop(from, target)) return;
    board.dropped = "";
    board.place(from, geometry.spot(from));
  };

  element.addEventListener("pointerdown", (event) => {
    release("");
    const point = pointUnder(event);
    held = event.isPrimary && event.button === 0 && point && hand.canLift(point) ? point : "";
    [pressedAt, dragged] = [{ x: event.clientX, y: event.clientY }, false];
  });
  element.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) release("");
    const far = distance(pressedAt, { x: event.clientX, y: event.clientY }) >= leastDrag;
    if (!held || (!dragged && !far)) return;
    if (!dragged) {
      dragged = true;
      element.setPointerCapture(event.pointerId);
      element.classList.add("dragging");
      hand.lift(held);
    }
    board.place(held, spotOf(event));
  });
  element.addEventListener("pointerup", (event) => release(pointUnder(event)));
  element.addEventListener("pointercancel", () => release(""));
  element.addEventListener("click", (event) => {
    if (dragged) event.stopPropagation();
    dragged = false;
  }, true);
  /** @param {KeyboardEvent} event */
  const cancelOnEscape = ({ key }) => {
    if (key !== "Escape" || !held) return;
    release("");
    hand.pick(null);
  };
  // A drag need not give the board the keyboard's focus.
  element.addEventListener("pointerdown", () => addEventListener("keydown", cancelOnEscape));
  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, () => removeEventListener("keydown", cancelOnEscape));
  }
  // A finger that holds no piece still scrolls the page.
  element.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
}

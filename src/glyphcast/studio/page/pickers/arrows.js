// Makes the buttons of a list or a grid one stop for Tab, among which the arrow keys move.

/** @param {HTMLElement} holder */
export function buttonsIn(holder) {
  return [...holder.querySelectorAll("button")];
}

/** Makes one button the place at which Tab enters. @param {HTMLElement} holder @param {Element} [entry] */
export function enterAt(holder, entry) {
  const buttons = buttonsIn(holder);
  for (const button of buttons) button.tabIndex = button === (entry ?? buttons[0]) ? 0 : -1;
}

/**
 * Returns the button of the next row that is most nearly in line with this one.
 * @param {HTMLElement} from
 * @param {HTMLElement[]} onward The buttons that follow it, in the direction of travel.
 */
function inNextRow(from, onward) {
  /** @param {DOMRect} one @param {DOMRect} other */
  const areLevel = (one, other) => one.top < other.bottom - 1 && other.top < one.bottom - 1;
  const here = from.getBoundingClientRect();
  let nearest;
  for (const button of onward) {
    const box = button.getBoundingClientRect();
    if (areLevel(box, here)) continue;
    if (nearest && !areLevel(box, nearest.box)) break;
    const distance = Math.abs(box.left - here.left);
    if (!nearest || distance < nearest.distance) nearest = { button, box, distance };
  }
  return nearest?.button;
}

/**
 * @param {HTMLElement} holder
 * @param {HTMLElement} [above] What has the focus after Up from the first row.
 */
export function moveByArrows(holder, above) {
  holder.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLButtonElement) enterAt(holder, target);
  });
  holder.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLButtonElement)) return;
    const from = event.target;
    const buttons = buttonsIn(holder);
    const at = buttons.indexOf(from);
    /** @type {Record<string, () => HTMLElement | undefined>} */
    const moves = {
      ArrowLeft: () => buttons[at - 1],
      ArrowRight: () => buttons[at + 1],
      ArrowUp: () => inNextRow(from, buttons.slice(0, at).reverse()) ?? above,
      ArrowDown: () => inNextRow(from, buttons.slice(at + 1)),
      Home: () => buttons[0],
      End: () => buttons.at(-1),
    };
    if (!Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    moves[event.key]()?.focus();
  });
}

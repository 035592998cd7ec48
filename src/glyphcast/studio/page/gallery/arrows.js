// Makes many buttons one tab stop, among which the arrow keys move.

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Lets arrow keys, Home and End move the focus among buttons in a column, a row or a grid.
 * @param {HTMLElement} holder
 * @param {HTMLElement[]} buttons In the order in which they are read.
 */
export function moveByArrows(holder, buttons) {
  makeTabStop(buttons, buttons[0]);
  holder.addEventListener("focusin", ({ target }) => {
    const focused = buttons.find((button) => button === target);
    if (focused) makeTabStop(buttons, focused);
  });
  holder.addEventListener("keydown", (event) => {
    const from = buttons.find((button) => button === event.target);
    if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = neighbour(buttons, from, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

/** @param {HTMLElement[]} buttons @param {HTMLElement} stop */
export function makeTabStop(buttons, stop) {
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/** @param {HTMLElement[]} buttons @param {HTMLElement} from @param {string} key */
function neighbour(buttons, from, key) {
  if (key === "Home") return buttons[0];
  if (key === "End") return buttons.at(-1);
  const step = STEPS[key];
  if (!step) return undefined;
  const next = buttons[buttons.indexOf(from) + step] ?? from;
  if (key === "ArrowLeft" || key === "ArrowRight") return next;

  const { x, y } = from.getBoundingClientRect();
  const beyond = buttons
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => step * (box.y - y) > 1)
    .sort((a, b) => step * (a.box.y - b.box.y) || Math.abs(a.box.x - x) - Math.abs(b.box.x - x));
  return beyond.at(0)?.button ?? next;
}

// Keeping the field that has focus where it is on the screen, while the panel changes round it.
import { $ } from "../dom.js";

/** Runs `update`, and scrolls by as much as it moved the focused control. @param {() => void} update */
export function steadily(update) {
  const panel = $("#panel");
  const focused = document.activeElement;
  // Nothing lies above the text, so typing it need not wait for a layout.
  const isHeld = focused instanceof HTMLElement && panel.contains(focused) && focused.id !== "text";
  if (!isHeld) return update();

  const top = focused.getBoundingClientRect().top;
  const drift = () => focused.getBoundingClientRect().top - top;
  update();
  if (!focused.checkVisibility() || Math.abs(drift()) < 1) return;
  const scroller = getComputedStyle(panel).overflowY === "visible" ? window : panel;
  scroller.scrollBy(0, drift());
  if (Math.abs(drift()) < 1) return;

  // There was not enough to scroll, so the panel is given room until the focus leaves it.
  const end = drift() < 0 ? "paddingTop" : "paddingBottom";
  const controls = $("#controls");
  const room = end === "paddingTop" ? -drift() : panel.clientHeight + drift();
  controls.style[end] = `${(Number.parseFloat(controls.style[end]) || 0) + room}px`;
  scroller.scrollBy(0, drift());
}

/** Takes back any room that `steadily` added. */
export function relax() {
  Object.assign($("#controls").style, { paddingTop: "", paddingBottom: "" });
}

/** Returns whether all of an element is in the part of the panel that is on the screen. @param {HTMLElement} node */
export function isInSight(node) {
  const { top, bottom, height } = node.getBoundingClientRect();
  const frame = $("#panel").getBoundingClientRect();
  return (
    height > 0 && top >= Math.max(frame.top, 0) && bottom <= Math.min(frame.bottom, innerHeight)
  );
}

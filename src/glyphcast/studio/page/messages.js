// Telling the user what is wrong, and what has happened.
import { Refusal } from "./api.js";
import { $, element } from "./dom.js";

const NOTICE_TIME = 8000; // ms

/** @type {((control: string | null, message: string) => boolean)[]} */
const places = [];

/** Returns a message of the library as a sentence, with no flags. @param {string} message */
export function sentence(message) {
  const rest = message
    .slice(1)
    .replace(/(?<=\s)--([a-z-]+)/g, (_, flag) => flag.replaceAll("-", " "));
  return message.charAt(0).toUpperCase() + rest;
}

/**
 * Adds a place that shows a problem beside its own control, and returns whether it did.
 * It is told of every problem, and is given an empty message when there is none.
 * @param {(control: string | null, message: string) => boolean} place
 */
export function showProblemsWith(place) {
  places.push(place);
}

/** Shows why the work cannot be made. With no error, it clears that. @param {unknown} [error] */
export function showProblem(error) {
  if (error !== undefined && !(error instanceof Refusal)) throw error;
  const message = error ? sentence(error.message) : "";
  const shown = places.map((place) => place(error?.control ?? null, message));
  $("#problem").textContent = shown.includes(true) ? "" : message;
}

/** Shows a passing notice, such as of a file that is of no use. @param {string} message */
export function notify(message) {
  const notice = element("p", { onclick: () => notice.remove() }, sentence(message));
  $("#notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_TIME);
}

/** Shows a Refusal of something that the user did as a notice. @param {Promise<any>} action */
export function attempt(action) {
  return action.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message);
  });
}

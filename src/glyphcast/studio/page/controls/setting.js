// Setting an option so that the work stays one that can be made.
import { notify } from "../messages.js";
import { change } from "../work.js";
import { catalog, keyOf, state, wordOf } from "./catalog.js";

/**
 * @typedef {import("../work.js").Work} Work
 * @typedef {import("../work.js").Typed} Typed
 * @typedef {import("./catalog.js").Control} Control
 */

/** Returns the holder, the name and any choice in `holder.name=choice`. @param {string} condition */
function partsOf(condition) {
  const [holder, name, choice] = condition.split(/[.=]/);
  return { holder: /** @type {import("../work.js").Holder} */ (holder), name, choice };
}

/** Returns whether a work gives the option, or that choice of it. @param {Work} work @param {string} condition */
function gives(work, condition) {
  const { holder, name, choice } = partsOf(condition);
  const typed = work[holder][name];
  return choice ? wordOf(typed).toLowerCase().split(" ")[0] === choice : Boolean(typed);
}

/** Takes away what cannot be given beside an option. @param {Work} draft @param {Control} control */
function makeRoom(draft, control) {
  const lost = [];
  for (const { pair, isAlike } of catalog().clashes) {
    for (const [own, other] of [pair, pair.toReversed()]) {
      const isOwn = own.split("=")[0] === keyOf(control);
      if (!(isOwn && gives(draft, own) && gives(draft, other))) continue;
      const { holder, name } = partsOf(other);
      delete draft[holder][name];
      if (!isAlike) lost.push(`“${catalog().controls[`${holder}.${name}`].label}”`);
    }
  }
  if (lost.length) notify(`That does not go with ${lost.join(" or ")}, now reset. Undo goes back.`);
}

/** Any character that is asked for takes the place of ASCII, unless that is asked for too. @param {Work} draft */
function keepUsualCharacters(draft) {
  const usual = state().values["options.ranges"];
  if (usual && !draft.options.ranges) draft.options.ranges = usual;
}

/**
 * Gives an option a value, or with `undefined` resets it, as one step to undo.
 * @param {Control} control
 * @param {Typed | undefined} value
 */
export function set(control, value) {
  change(keyOf(control), (draft) => {
    if (value === undefined) {
      delete draft[control.holder][control.name];
      return;
    }
    draft[control.holder][control.name] = value;
    const isOff = /^0?\.?0*$/.test(wordOf(value)) && value !== true;
    if (!isOff) makeRoom(draft, control);
    if (control.name === "chars") keepUsualCharacters(draft);
  });
}

/** Sets an option to a text. An empty one resets it. @param {Control} control @param {string} text */
export function setText(control, text) {
  set(control, text === "" ? undefined : [text]);
}

/**
 * Sets several of the product's own options, as one step to undo. `undefined` resets one.
 * @param {string | null} what
 * @param {Record<string, Typed | undefined>} options
 */
export function setAll(what, options) {
  change(what, (draft) => {
    for (const [name, value] of Object.entries(options)) {
      if (value === undefined) delete draft.options[name];
      else draft.options[name] = value;
    }
  });
}

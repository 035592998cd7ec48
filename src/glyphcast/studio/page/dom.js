// Finding and making elements. Children are nodes or text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** Returns the element that index.html has for this selector. @param {string} selector */
export function $(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * Returns a modal dialog with a title and a Close button. It is in the page, and not yet open.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const close = element("button", {}, "Close");
  const heading = element("h2", {}, title);
  const bar = element("form", { method: "dialog", className: "bar" }, heading, close);
  const made = element("dialog", { ariaLabel: title }, bar, ...children);
  made.addEventListener("click", ({ target, offsetX, offsetY }) => {
    const isInside =
      offsetX >= 0 && offsetY >= 0 && offsetX <= made.offsetWidth && offsetY <= made.offsetHeight;
    if (target === made && !isInside) made.close();
  });
  document.body.append(made);
  return made;
}

/** Asks the user for a file. @param {string} accept @returns {Promise<File | undefined>} */
export function chooseFile(accept = "") {
  return new Promise((resolve) => {
    const input = element("input", { type: "file", accept });
    input.onchange = () => resolve(input.files?.[0]);
    input.oncancel = () => resolve(undefined);
    input.click();
  });
}

/** Hands a file to the browser, as a download. @param {Blob} blob @param {string} name */
export function handOver(blob, name) {
  const link = element("a", { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

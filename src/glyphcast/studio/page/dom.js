export const $ = (selector) => document.querySelector(selector);

// Children are nodes or text, never markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function chooseFile() {
  return new Promise((resolve) => {
    const input = element("input", { type: "file", onchange: () => resolve(input.files[0]) });
    input.click();
  });
}

// The font picker. Resolves to a face's name, or to nothing.
import { call } from "./api.js";
import { $, element } from "./dom.js";

const [dialog, search, list] = ["#fonts", "#fonts input", "#fonts .list"].map($);
let names;

function fill() {
  const words = search.value.toLowerCase().split(" ");
  const holds = (name) => words.every((word) => name.toLowerCase().includes(word));
  // "Bold" is a closer answer to "bold" than "SemiBold" is, so whole words come first.
  const whole = (name) => words.filter((word) => name.toLowerCase().split(" ").includes(word));
  const found = names.filter(holds).sort((a, b) => whole(b).length - whole(a).length);
  const rows = found.map((name) => {
    const sample = element("img", {
      loading: "lazy",
      alt: "",
      src: `api/face?name=${encodeURIComponent(name)}`,
    });
    return element(
      "button",
      { onclick: () => dialog.close(name) },
      element("span", {}, name),
      sample,
    );
  });
  list.replaceChildren(
    ...(rows.length
      ? rows
      : ["No installed face has that name. Drop a font file on the page to use it."]),
  );
}

search.addEventListener("input", fill);
dialog.addEventListener("keydown", (event) => {
  const here = event.target;
  const next = {
    ArrowDown: here === search ? list.firstElementChild : here.nextElementSibling,
    ArrowUp: here.previousElementSibling ?? search,
  };
  if (event.key === "Enter" && here === search) list.firstElementChild?.click();
  else if (event.key in next) next[event.key]?.focus();
  else return;
  event.preventDefault();
});

export async function pickFont() {
  names ??= await call("fonts");
  dialog.returnValue = "";
  fill();
  dialog.showModal();
  search.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

// The panel: the words of the work, and the controls of its product.
import { $, element } from "../dom.js";
import { change, onChange } from "../work.js";

export function start() {
  const box = element("textarea", { id: "text", rows: 2, dir: "auto", spellcheck: false });
  box.oninput = () =>
    change("text", (draft) => {
      draft.text = box.value;
    });
  $("#words").append(element("label", { htmlFor: "text" }, "Text"), box);
  onChange(({ text }) => {
    if (box.value !== text) box.value = text;
  });
}

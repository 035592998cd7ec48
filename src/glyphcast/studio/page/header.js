// Undo, Redo and the theme.
import { $, element } from "./dom.js";
import { canRedo, canUndo, onChange, redo, undo } from "./work.js";

const THEME = "glyphcast-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Whether the page is dark now. The body then has the class `dark`. */
export function isDark() {
  const chosen = document.documentElement.style.colorScheme;
  return chosen ? chosen === "dark" : prefersDark.matches;
}

/** Sets the theme, and sends the event `themed` to the window. @param {string} theme */
export function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
  document.body.classList.toggle("dark", isDark());
  dispatchEvent(new Event("themed"));
  try {
    localStorage.setItem(THEME, theme);
  } catch {} // Storage is off.
}

function storedTheme() {
  try {
    return localStorage.getItem(THEME) ?? "";
  } catch {
    return "";
  }
}

export function start() {
  const back = element("button", { title: "Ctrl-Z", onclick: undo }, "Undo");
  const forth = element("button", { title: "Ctrl-Shift-Z", onclick: redo }, "Redo");
  const theme = element("button", { ariaLabel: "Light or dark", title: "Light or dark" }, "◐");
  theme.onclick = () => setTheme(isDark() ? "light" : "dark");
  $("#history").append(back, forth, theme);
  setTheme(storedTheme());
  prefersDark.onchange = () => setTheme(storedTheme());

  onChange(() => {
    back.disabled = !canUndo();
    forth.disabled = !canRedo();
  });
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    if (!isShortcut || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
}

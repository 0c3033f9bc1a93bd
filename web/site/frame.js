// What the browser around the canvas would otherwise get wrong: its history, its keys, a second finger and its screen reader.

/** With Ctrl or Cmd. eframe keeps the browser from O, S and the comma. */
const COMMANDS = [..."12345fhkmyz/ "];
const FUNCTION_KEYS = ["F1", "F12"];

/** @param {KeyboardEvent} event */
function isTheApps({ key, code, ctrlKey, metaKey, altKey }) {
  // Where a layout has other letters, eframe goes by the key's place.
  const letter = /^[ -~]$/.test(key) ? key : code.replace(/^(Key|Digit)/, "");
  return ctrlKey || metaKey ? !altKey && COMMANDS.includes(letter.toLowerCase()) : FUNCTION_KEYS.includes(key);
}

/** @param {() => void} wake */
export function frame(wake) {
  /** @type {number | undefined} */ let shown;
  /** A reload stays on its screen. @type {number | undefined} */ let wanted = history.state?.screen;
  window.addEventListener("keydown", (event) => isTheApps(event) && event.preventDefault(), true);
  // eframe would take a second finger for a jump of the first, a frame before it hears of the touch.
  for (const kind of /** @type {const} */ (["pointerdown", "pointerup"])) {
    window.addEventListener(kind, (event) => event.pointerType === "touch" && !event.isPrimary && event.stopPropagation(), true);
  }
  window.addEventListener("popstate", ({ state }) => state && ((shown = wanted = state.screen), wake()));
  return {
    /** @param {number} screen @param {string} language */
    showing(screen, language) {
      if (document.documentElement.lang !== language) document.documentElement.lang = language;
      if (screen === shown || wanted !== undefined) return;
      try {
        history[shown === undefined ? "replaceState" : "pushState"]({ screen }, "");
      } catch {
        // Safari refuses more than a hundred in a few seconds.
      }
      shown = screen;
    },
    takeScreen() {
      const screen = wanted;
      wanted = undefined;
      return screen;
    },
    /** Only the lines that are new are added, and so spoken. @param {string} text */
    announce(text) {
      const region = /** @type {HTMLElement} */ (document.querySelector("#announcements"));
      const lines = new Set(text.split("\n"));
      [...region.children].filter((line) => !lines.delete(line.textContent ?? "")).forEach((line) => line.remove());
      region.append(...[...lines].map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    },
  };
}

// Light or dark: as the system has it, until the player chooses.

import { find } from "./dom.js";
import { recall, remember } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function startTheme() {
  const toggle = find("#theme");
  let choice = recall("theme", "");
  const isDark = () => (choice ? choice === "dark" : systemIsDark.matches);

  function apply() {
    document.documentElement.style.colorScheme = choice;
    toggle.setAttribute("aria-pressed", String(isDark()));
  }

  toggle.addEventListener("click", () => {
    choice = isDark() ? "light" : "dark";
    remember("theme", choice);
    apply();
  });
  systemIsDark.addEventListener("change", apply);
  apply();
}

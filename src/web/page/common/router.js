// Shows the view that the address names: `#solve`, or `#solve/ARGUMENT`.

import { find } from "./dom.js";
import { capital } from "./words.js";

/**
 * @typedef {object} View
 * @property {(argument: string) => unknown} enter
 * @property {() => void} [leave]
 */

/** Takes the argument out of the address, so that a reload does not act on it again. */
export function forgetArgument() {
  history.replaceState(null, "", location.hash.split("/")[0]);
}

/** Enters the current view afresh. */
export function refreshView() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {Map<string, View>} views By the id of their element. The first is the default. */
export function startRouter(views) {
  const [home] = views.keys();
  let current = home;

  function route() {
    const [name, argument = ""] = location.hash.slice(1).split("/");
    views.get(current)?.leave?.();
    current = views.has(name) ? name : home;
    for (const view of views.keys()) find(`#${view}-view`).hidden = view !== current;
    for (const link of document.querySelectorAll("header nav a")) {
      link.setAttribute("aria-current", link.getAttribute("href") === `#${current}` ? "page" : "false");
    }
    document.title = `${capital(current)} · ninefold`;
    find(`#${current}-view`).focus({ preventScroll: true });
    scrollTo(0, 0);
    views.get(current)?.enter(argument);
  }

  addEventListener("hashchange", route);
  route();
}

// Registering, logging in and logging out.

import * as api from "./api.js";
import { bindActions, chosen, fill, find, findAs } from "./common/dom.js";
import { ask, busy, toast } from "./common/notices.js";
import { deliverGames, unlessStalled } from "./common/outbox.js";
import { become, checkPlayer, onPlayerChange, player } from "./common/player.js";
import { refreshView } from "./common/router.js";
import { reason } from "./common/words.js";

const dialog = findAs("#account", HTMLDialogElement);
const form = findAs("#credentials", HTMLFormElement);
const name = findAs("#name", HTMLInputElement);
const password = findAs("#password", HTMLInputElement);
const showsPassword = findAs("#show-password", HTMLInputElement);

const isRegistering = () => chosen("intent") === "register";

function show() {
  fill(find("#player"), player ?? "Log in");
  fill(find("#logged-in bdi"), player);
  find("#logged-in").hidden = !player;
  form.hidden = Boolean(player);
}

function showIntent() {
  fill(find("#credentials [type=submit]"), isRegistering() ? "Register" : "Log in");
  fill(find("#account-error"));
  find("#register-terms").hidden = !isRegistering();
  password.autocomplete = isRegistering() ? "new-password" : "current-password";
}

function showPassword() {
  password.type = showsPassword.checked ? "text" : "password";
}

/**
 * @param {() => Promise<api.Session>} request
 * @param {boolean} inherits Whether the guest's games pass to the new player.
 */
async function changePlayer(request, inherits) {
  if (dialog.ariaBusy) return;
  try {
    // After a logout, a game that is still waiting would have to wait for the next login.
    const session = await busy(dialog, unlessStalled(deliverGames()).then(request));
    dialog.close();
    become(session, inherits);
    toast(player ? `Welcome, ${player}.` : "You are playing as a guest.");
  } catch (error) {
    fill(find("#account-error"), reason(error));
  }
}

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const credentials = { name: name.value, password: password.value };
  const isNew = isRegistering();
  changePlayer(() => (isNew ? api.register : api.logIn)(credentials), isNew);
}

export function startAccount() {
  find("#open-account").addEventListener("click", async () => {
    showIntent();
    checkPlayer();
    await ask("#account");
    form.reset();
    showPassword();
  });
  find("#intents").addEventListener("change", showIntent);
  showsPassword.addEventListener("change", showPassword);
  form.addEventListener("submit", submit);
  bindActions(dialog, { logOut: () => changePlayer(api.logOut, false) });
  document.addEventListener("visibilitychange", () => document.hidden || checkPlayer());
  onPlayerChange(() => {
    show();
    deliverGames();
    if (location.hash.startsWith("#result")) location.replace("#history");
    else refreshView();
  });
  show();
}

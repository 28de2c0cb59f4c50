// Registering, logging in and logging out.

import * as api from "./api.js";
import { bindActions, chosen, fill, find, findAs } from "./common/dom.js";
import { ask, busy, toast } from "./common/notices.js";
import { refreshView } from "./common/router.js";
import { onChangeInAnotherTab, remember } from "./common/storage.js";
import { reason } from "./common/words.js";
import { deliverGames } from "./history/outbox.js";

const dialog = findAs("#account", HTMLDialogElement);
const form = findAs("#credentials", HTMLFormElement);
const name = findAs("#name", HTMLInputElement);
const password = findAs("#password", HTMLInputElement);

const isRegistering = () => chosen("intent") === "register";

/** @param {api.Session} session */
function show({ player }) {
  fill(find("#player"), player ?? "Log in");
  fill(find("#logged-in bdi"), player);
  find("#logged-in").hidden = player === null;
  form.hidden = player !== null;
}

function showIntent() {
  fill(find("#credentials [type=submit]"), isRegistering() ? "Register" : "Log in");
  fill(find("#account-error"));
  find("#register-terms").hidden = !isRegistering();
  password.autocomplete = isRegistering() ? "new-password" : "current-password";
}

/** @param {() => Promise<api.Session>} request */
async function changePlayer(request) {
  // Games that are still waiting belong to whoever played them.
  await deliverGames();
  const session = await request();
  dialog.close();
  show(session);
  remember("login", Date.now());
  toast(session.player === null ? "You are playing as a guest." : `Welcome, ${session.player}.`);
  if (location.hash.startsWith("#result")) location.hash = "history";
  else refreshView();
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  if (form.ariaBusy) return;
  const credentials = { name: name.value, password: password.value };
  try {
    await busy(
      form,
      changePlayer(() => (isRegistering() ? api.register : api.logIn)(credentials)),
    );
  } catch (error) {
    fill(find("#account-error"), reason(error));
  }
}

export async function startAccount() {
  find("#open-account").addEventListener("click", async () => {
    showIntent();
    await ask("#account");
    form.reset();
  });
  find("#intents").addEventListener("change", showIntent);
  form.addEventListener("submit", submit);
  bindActions(dialog, { logOut: () => changePlayer(api.logOut) });
  onChangeInAnotherTab("login", async () => show(await api.session()));
  show(await api.session());
}

// Starts the page.

import { startAccount } from "./account.js";
import { ApiError } from "./api.js";
import { drawIcons } from "./common/dom.js";
import { wasCalledOff } from "./common/errand.js";
import { toast } from "./common/notices.js";
import { deliverGames } from "./common/outbox.js";
import { checkPlayer } from "./common/player.js";
import { startRouter } from "./common/router.js";
import { ignoreStrayTaps } from "./common/taps.js";
import { startTheme } from "./common/theme.js";
import { reason } from "./common/words.js";
import { resultView } from "./history/result.js";
import { historyView } from "./history/view.js";
import { playView } from "./play/view.js";
import { solveView } from "./solve/view.js";
import { watchView } from "./watch/view.js";

// A failed request that has no better place to be told ends up here.
addEventListener("unhandledrejection", (event) => {
  const isCalledOff = wasCalledOff(event.reason);
  if (isCalledOff || event.reason instanceof ApiError) event.preventDefault();
  if (!isCalledOff) toast(reason(event.reason));
});

startTheme();
drawIcons();
ignoreStrayTaps();
// No board is shown until it is known whose it should be.
await checkPlayer();
startRouter(
  new Map([
    ["play", playView],
    ["solve", solveView],
    ["watch", watchView],
    ["history", historyView],
    ["result", resultView],
  ]),
);
startAccount();
deliverGames();

// Sending a form, and finding out what came of it if the reply is lost.

import { say, showProgress } from "./toast.js";

// The server acts on these once for each ticket, and answers a repeat as it did the first.
const SAFE_TO_REPEAT = ["/do", "/say", "/take-back"];
const RETRIES = 5;
const RETRY_PAUSE = 1000;
const PLAYERS_PATIENCE = 15000; // the GM's commands can take longer
const UNSURE = "The server did not answer, so that may or may not have been done. Look at the log before you try it again.";

/** Nothing if no reply comes. */
async function postOnce(form, data) {
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  const isPlayersLine = document.body.matches(".player") && isSafeToRepeat(form);
  const signal = isPlayersLine ? AbortSignal.timeout(PLAYERS_PATIENCE) : null;
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, signal });
    const json = response.headers.get("content-type") === "application/json";
    return json ? await response.json() : { text: await response.text() };
  } catch {
    return null;
  }
}

const isSafeToRepeat = (form) => SAFE_TO_REPEAT.includes(form.getAttribute("action").split("?")[0]);

async function post(form, data) {
  let answer = await postOnce(form, data);
  for (let retry = 0; !answer && retry < RETRIES && isSafeToRepeat(form); retry += 1) {
    say("No reply has come. Asking the server what happened…", { tone: "unsure" });
    await new Promise((resolve) => setTimeout(resolve, retry * RETRY_PAUSE));
    data.set("retry", "yes");
    answer = await postOnce(form, data);
  }
  return answer ?? { text: UNSURE, unsure: true };
}

/** The server says nothing while it replays a long fix, so it is first asked whether this is one. */
export async function send(form, data) {
  if (form.getAttribute("action") !== "/do") return post(form, data);
  data.set("announce", "yes");
  const answer = await post(form, data);
  if (!answer.slow) return answer;
  say(answer.slow, { stays: true });
  showProgress();
  data.delete("announce");
  return post(form, data);
}

// The browser's history. Each choice on the way to an action is an entry, so Back takes one back.

const DEEPEST = 20; // browsers keep only so many entries
const depth = () => history.state?.depth ?? 0;
let arrived;

function goBack(entries) {
  if (!entries) return undefined;
  return new Promise((resolve) => {
    arrived = resolve;
    history.go(-entries);
  });
}

/** A page with no actions to choose has no steps, and only its address changes. */
export async function followStep(url, isBack) {
  if (isBack) await goBack(Math.min(depth(), 1));
  const isNew = new URL(url, location).href !== location.href;
  if (isNew && !isBack && depth() < DEEPEST && document.getElementById("act")) {
    history.pushState({ depth: depth() + 1 }, "", url);
  } else {
    history.replaceState(history.state, "", url);
  }
}

/** Once an action is done, Back must not lead into the choices that made it. */
export async function leaveSteps(url) {
  await goBack(depth());
  history.replaceState(null, "", url);
}

/** `draw` is called when the user goes back or forward. */
export function onBrowserStep(draw) {
  addEventListener("popstate", () => {
    if (arrived) arrived();
    else if (document.getElementById("act")) draw();
    arrived = undefined;
  });
}

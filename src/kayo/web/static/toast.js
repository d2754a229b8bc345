// The strip at the foot of a page, which has the answer to a form, and a player's news.

const reply = document.getElementById("reply");
const content = reply.firstElementChild;
let fading;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * `html` is the server's drawing of the text, if it has made one, and `lead` goes before it.
 * `tone` is "bad" for what was not done, and "unsure" for what may have been.
 */
export function say(text, { html, lead, tone = "", stays = false } = {}) {
  fading = clearTimeout(fading);
  reply.hidden = !text && !lead;
  reply.className = tone;
  if (html) content.innerHTML = html;
  else content.replaceChildren(element("p", { textContent: text }));
  if (lead) content.prepend(element("p", { textContent: lead, className: "lead" }));
  content.scrollTop = 0;
  if (!reply.hidden && !tone && !stays) fading = setTimeout(say, 4000 + 20 * text.length, "");
}

/** Whether it would stay until it is dismissed. */
export const isStaying = () => !reply.hidden && !fading;

export function showProgress() {
  content.append(element("progress", { ariaLabel: "Replaying" }));
}

function isInSight(shown) {
  if (!shown) return false;
  const { top, bottom } = shown.getBoundingClientRect();
  return top >= 0 && bottom <= reply.parentNode.getBoundingClientRect().top;
}

const newsId = (news) => news && news.dataset.id + news.textContent;
let told = newsId(document.getElementById("recent"));

/** A player is told what befalls him, unless he can see it, and of whatever is taken back. */
function tellNews() {
  const news = document.getElementById("recent");
  if (newsId(news) === told) return;
  told = newsId(news);
  if (reply.querySelector(".news")) say("");
  if (!news.textContent.trim() || reply.className) return;
  const stays = "reversal" in news.dataset;
  if (stays || !isInSight(document.querySelector("#me .latest"))) {
    say(news.textContent, { html: news.innerHTML, lead: reply.querySelector(".lead")?.textContent, stays });
  }
}

document.addEventListener("redrawn", tellNews);
reply.lastElementChild.addEventListener("click", () => say(""));

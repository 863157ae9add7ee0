// The stage: every button names an action, and the server replies with what to show.

const REPLACING = ["ask", "step", "example", "take", "open", "accept", "refuse", "settle", "correct", "back", "run"];
let seen = "";
let busy = false;
let queue = Promise.resolve();
let polling;

// Actions go in turn, so that each applies to the branch that the one before left.
function act(action, order = {}) {
  return (queue = queue.catch(reportError).then(() => perform(action, order)));
}

async function perform(action, order, delay = 0) {
  clearTimeout(polling);
  const asking = action === "ask" || action === "step";
  const { held, shown, draft } = tab;
  const reply = await post(action, { held, shown, seen, ...(asking && { draft }), ...order });
  if (action !== "poll" || reply.fault) complain(action, reply.fault);
  if (!reply.fault) {
    Object.assign(tab, { held: reply.held, shown: reply.shown });
    ({ seen, busy } = reply);
    if (asking) tab.unasked = false;
    if (reply.draft) adopt(reply.draft);
    if (reply.stage) draw(reply.stage, reply.shown === shown, action);
    keep();
  }
  if (busy && !(reply.fault && action === "poll")) {
    const later = reply.stage ? 40 : Math.min(delay + 40, 250);
    polling = setTimeout(() => (queue = queue.then(() => perform("poll", {}, later))), delay && later);
  }
  return reply;
}

function complain(action, fault = "") {
  const line = action === "correct" ? byId("correction").querySelector(".problem") : byId("fault");
  line.textContent = fault;
  if (fault) line.scrollIntoView({ block: "nearest" });
}

// The HTML is written by the same escaping templates as a saved page.
function draw(html, sameBranch, action) {
  const stage = byId("stage");
  const focused = stage.contains(document.activeElement) && document.activeElement;
  const key = (details) => details.id || details.firstElementChild.textContent;
  const unfolded = sameBranch ? all("details[open]", stage).map(key) : [];
  const saving = byId("saving")?.matches(":popover-open") && sameBranch;
  if (!sameBranch && seen && action !== "poll") history.replaceState(null, "");
  stage.innerHTML = html;
  for (const details of all("details", stage)) details.open = unfolded.includes(key(details));
  if (saving) byId("saving")?.showPopover();
  restore();
  const current = stage.querySelector(".branches [aria-current]");
  if (current) current.parentNode.scrollLeft = current.offsetLeft - current.parentNode.offsetLeft - 40;
  stage.querySelector(".nodes").scrollLeft = 1e6;
  if (focused) (byId(focused.id) ?? byId("hold")).focus({ preventScroll: true });
  const { news } = stage.querySelector(".bar").dataset;
  if (news && news !== byId("news").textContent) byId("news").textContent = news;
  const top = stage.getBoundingClientRect().top;
  if (REPLACING.includes(action) && (top < 0 || top > innerHeight / 2)) stage.scrollIntoView();
}

async function save({ save: name, value = "" }) {
  const reply = await post("save", { shown: tab.shown, name, value });
  byId("saving").hidePopover();
  complain("save", reply.fault);
  if (reply.fault) return;
  const href = URL.createObjectURL(new Blob([reply.text]));
  Object.assign(document.createElement("a"), { href, download: reply.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function openCorrection(button) {
  const { correct: place, formula, own } = button.dataset;
  byId("correction").dataset.place = place;
  byId("corrected").textContent = button.closest("tr").cells[1].textContent;
  byId("formula").value = formula;
  byId("uncorrect").hidden = own !== "true";
  complain("correct");
  byId("correction").showModal();
}

async function correct(value) {
  const reply = await act("correct", { place: byId("correction").dataset.place, value });
  if (reply.fault) return;
  byId("correction").close();
  byId("hold").focus({ preventScroll: true });
}

// A run's page links to a question as #run=0&place=17.
function follow() {
  const linked = new URLSearchParams(location.hash.slice(1));
  if (linked.has("run")) {
    history.replaceState(null, "", location.pathname);
    act("take", Object.fromEntries(linked));
  } else if (tab.shown && !seen) {
    act("poll");
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { do: action, ...order } = button.dataset;
  if (action) {
    button.closest("[popover]")?.hidePopover();
    act(action, order);
  } else if (button.dataset.save) save(button.dataset);
  else if (button.dataset.correct) openCorrection(button);
  else if (button.id === "uncorrect") correct("");
  else if (button.id === "close") byId("correction").close();
  else if (button.closest(".signs")) {
    const input = byId("formula");
    input.setRangeText(button.textContent, input.selectionStart, input.selectionEnd, "end");
    input.focus();
  }
});

document.addEventListener("DOMContentLoaded", () => {
  byId("correction").addEventListener("submit", (event) => {
    event.preventDefault();
    correct(byId("formula").value.toWellFormed());
  });
  addEventListener("hashchange", follow);
  follow();
});

// The editor. The tab's own storage keeps its draft and names its branches, so a reload loses
// nothing, and no two tabs share a question.

const byId = (id) => document.getElementById(id);
const TAB = "hexreason-tab";
let start;
let tab;

function keep() {
  withStorage(() => sessionStorage.setItem(TAB, JSON.stringify(tab)));
}

async function post(action, order) {
  const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(order) };
  const reply = await fetch(`/do/${action}`, sent).catch(() => null);
  if (reply?.ok) return reply.json();
  if (!reply) return { fault: "The workbench is not answering. Is hexreason serve still running?" };
  return { fault: reply.status === 413 ? "That is over the size limit." : await reply.text() };
}

function showDraft() {
  const { premises, statement, config } = tab.draft;
  // Setting even the same text would move the caret.
  for (const [id, text] of Object.entries({ premises, statement })) {
    if (byId(id).value !== text) byId(id).value = text;
  }
  for (const control of all("#editor [name]")) {
    const value = config[control.name];
    if (control.type !== "checkbox") control.value = value;
    else if (!Array.isArray(value)) control.checked = value;
    else control.checked = value.includes(control.value) !== (control.name === "without");
  }
  showSettings();
  read();
}

function showSettings() {
  const { config, own } = tab.draft;
  const parts = all("[data-applies]");
  for (const part of parts) {
    part.hidden = !part.dataset.applies.split(" ").includes(`${config.method}/${config.translator}`);
  }
  const shown = parts.filter((part) => !part.hidden).map((part) => part.control);
  config.without = shown.filter((box) => !box.checked).map((box) => box.value);
  all("[name=translator] option").find((option) => option.value === "given").hidden = !own?.translations.length;
  byId("partless").hidden = shown.length > 0;
  byId("options").hidden = config.method === start.recorded;
  byId("departing").textContent = config.without.length ? `${config.without.length} off` : "";
  byId("displaced").hidden = !tab.displaced;
  keep();
}

// A draft from the server, such as an example's or another branch's.
function adopt(draft) {
  const words = ({ premises, statement }) => `${premises}\n${statement}`.trim();
  if (tab.unasked && words(tab.draft) && words(tab.draft) !== words(draft)) tab.displaced = tab.draft;
  Object.assign(tab, { draft, unasked: false });
  showDraft();
}

function edited({ target: control }) {
  const { draft } = tab;
  const { config } = draft;
  const recorded = config.method === start.recorded;
  if (control.matches("textarea")) {
    draft[control.id] = control.value.toWellFormed();
    Object.assign(tab, { unasked: true, displaced: null });
    // Replies and formulas that came with a question are no use for another.
    if (recorded) draft.config = structuredClone(start.draft.config);
    if (draft.config.translator === "given") draft.config.translator = start.translator;
  } else if (control.name === "method" && recorded) {
    draft.config = { ...structuredClone(start.draft.config), method: control.value };
  } else if (control.name === "assume") {
    config.assume = all("[name=assume]:checked").map((box) => box.value);
  } else if (control.name && control.name !== "without") {
    config[control.name] = control.type === "checkbox" ? control.checked : control.value;
  }
  if (control.name === "without" || control.type === "number") showSettings();
  else showDraft();
}

// One request at a time, after a pause in typing. A reply to older text is dropped.
let reading = Promise.resolve();
let edits = 0;
function read() {
  const edit = ++edits;
  setTimeout(() => {
    reading = reading.then(async () => {
      const reply = edit === edits && (await post("read", { draft: tab.draft }));
      if (edit !== edits) return;
      if (reply.fault) byId("readings").replaceChildren(Object.assign(document.createElement("p"), { className: "problem", textContent: reply.fault }));
      else byId("readings").innerHTML = reply.readings;
    });
  }, 200);
}

function undo({ undo: field, text }) {
  const { own } = tab.draft;
  if (field === "corrections") delete own.corrections[JSON.parse(text)];
  else own[field] = own[field].filter((ruled) => ruled !== JSON.parse(text));
  showDraft();
  act("ask");
  byId("ask").focus();
}

document.addEventListener("DOMContentLoaded", () => {
  start = JSON.parse(byId("start").textContent);
  tab = { draft: structuredClone(start.draft), held: [], shown: "" };
  withStorage(() => (tab = JSON.parse(sessionStorage.getItem(TAB)) ?? tab));
  // The server may have been started again, with other settings.
  const usual = JSON.stringify(start.draft.config);
  if (tab.usual !== usual) tab.draft.config = structuredClone(start.draft.config);
  tab.usual = usual;
  showDraft();

  byId("editor").addEventListener("input", edited);
  byId("editor").addEventListener("submit", (event) => event.preventDefault());
  byId("editor").addEventListener("keydown", (event) => {
    const plain = event.target.id === "statement" && !event.shiftKey && !event.isComposing;
    if (event.key !== "Enter" || !(plain || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    act("ask");
  });
  byId("readings").addEventListener("click", ({ target }) => target.dataset.undo && undo(target.dataset));
  byId("displaced").querySelector("button").addEventListener("click", () => {
    Object.assign(tab, { draft: tab.displaced, displaced: null, unasked: true });
    showDraft();
    byId("premises").focus();
  });
  byId("choose-file").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async ({ target }) => {
    const file = await target.files[0]?.text();
    target.value = "";
    if (file !== undefined) act("open", { file });
  });
});

"use strict";
// Listeners sit on the document, so they also serve the traces that a run's page inserts.

document.documentElement.classList.add("scripted");

const THEME = "hexreason-theme";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function choose(position) {
  for (const control of all(".corner[data-choose], [role=tab]")) {
    const chosen = control.dataset.choose === position;
    const tab = control.matches("[role=tab]");
    control.classList.toggle("chosen", chosen);
    control.setAttribute(tab ? "aria-selected" : "aria-pressed", chosen);
    if (tab) control.tabIndex = chosen ? 0 : -1;
  }
  for (const panel of all("[role=tabpanel]")) {
    panel.classList.toggle("chosen", panel.id === `position-${position}`);
  }
  for (const edge of all("[data-ends]")) {
    edge.classList.toggle("near", edge.dataset.ends.includes(position));
  }
  history.replaceState({ position }, "");
  centreGraphs();
}

// Every row of a graph reaches its middle, while an edge of the frame may be blank.
function centreGraphs() {
  for (const frame of all(".panel.chosen .drawing")) {
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
  }
}

// For a trace that has just been put on the page: the position that was chosen before a reload.
function restore() {
  const position = history.state?.position;
  if (document.getElementById(`position-${position}`)) choose(position);
  else centreGraphs();
}

// A choice would seem to do nothing if its reasoning were off the screen.
function reveal(position) {
  const panel = document.getElementById(`position-${position}`);
  const top = panel.getBoundingClientRect().top;
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
  if (top < 0) panel.scrollIntoView({ behavior });
  else if (top > innerHeight - 120) scrollBy({ top: top - innerHeight / 2, behavior });
}

// Marks a step and all that it cites, in the text and in the graph.
function light(step) {
  for (const lit of all(".lit")) lit.classList.remove("lit");
  if (!step) return;
  const keys = [step.dataset.key, ...step.dataset.cites.split(" ")];
  for (const item of all("[data-key], [data-into]", step.closest(".panel"))) {
    const { key, into } = item.dataset;
    item.classList.toggle("lit", key ? keys.includes(key) : into === step.dataset.key);
  }
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME, root.theme));
}

// A browser may forbid storage to a file, and the theme then lasts until a reload.
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

withStorage((storage) => {
  if (storage.getItem(THEME)) document.documentElement.dataset.theme = storage.getItem(THEME);
});

document.addEventListener("DOMContentLoaded", restore);

document.addEventListener("click", ({ target }) => {
  if (target.closest("#theme")) switchTheme();
  const control = target.closest("[data-choose]");
  if (!control) return;
  const position = control.dataset.choose;
  choose(position);
  if (control.closest(".panel")) {
    document.getElementById(`position-${position}`).focus({ preventScroll: true });
  }
  reveal(position);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (target.matches(".corner") && (key === "Enter" || key === " ")) {
    event.preventDefault();
    choose(target.dataset.choose);
    reveal(target.dataset.choose);
  } else if (target.matches("[role=tab]")) {
    const tabs = all("[role=tab]");
    const at = tabs.indexOf(target);
    const moves = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: -1 };
    if (!(key in moves)) return;
    event.preventDefault();
    const tab = tabs.at(moves[key] % tabs.length);
    choose(tab.dataset.choose);
    tab.focus({ preventScroll: true });
    reveal(tab.dataset.choose);
  }
});

document.addEventListener("pointerover", ({ target }) => light(target.closest("[data-cites]")));

// A run's list of questions. The address names the open one and the filter, as in
// #17?result=wrong, so Back, a reload and a link all lead to the same view.

document.addEventListener("DOMContentLoaded", () => {
  const PAGE = 100;
  const MENUS = "#filters label:not(.search)";
  const byId = (id) => document.getElementById(id);
  const spaced = (name) => name.replaceAll("_", " ");
  const counted = (number) => number.toLocaleString("en");

  let names, served, questions;
  function load(page) {
    ({ names, served, questions } = JSON.parse(page.getElementById("listed").textContent));
    questions = questions.map(
      ([run, number, id, statement, verdict, status, by, label, result, node, visited, pack, slot]) => ({
        run, number, statement, verdict, status, by, label, result, node, visited, pack, slot,
        name: names.length > 1 ? `${run}-${number}` : `${number}`,
        words: `${statement} ${id}`.toLowerCase(),
      }),
    );
  }
  load(document);
  let controls = all("input, select", byId("filters"));
  const listTitle = document.title;
  let matching = questions;
  let first = 0;
  let open = null;

  function address(question) {
    const chosen = new URLSearchParams(controls.filter((c) => c.value).map((c) => [c.id, c.value]));
    if (first && !question) chosen.set("page", first / PAGE + 1);
    return `#${question?.name ?? ""}${chosen.size ? `?${chosen}` : ""}`;
  }

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  function rowOf(question) {
    const link = element("a", "", question.statement);
    link.href = address(question);
    const set = names.length > 1 ? [" ", element("span", "tag", names[question.run])] : [];
    const verdict = question.verdict.toLowerCase() || "none";
    const condition = question.by === "Z3, on a guess" ? ", if …" : "";
    return element(
      "tr", "",
      element("td", "number", question.number),
      element("td", "", link, ...set),
      element("td", "", element("span", `verdict ${verdict}`, `${question.verdict || "No answer"}${condition}`)),
      element("td", "scoring", question.label),
      element("td", "scoring", element("span", `result ${question.result}`, question.result)),
      element("td", "", question.status),
      element("td", "", spaced(question.node)),
    );
  }

  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  const allow = (id, allowed) => byId(id).setAttribute("aria-disabled", !allowed);

  function list(start) {
    if (start < 0 || (start > 0 && start >= matching.length)) return;
    first = start;
    const shown = matching.slice(first, first + PAGE);
    byId("rows").replaceChildren(...shown.map(rowOf));
    byId("shown").textContent = shown.length
      ? `${counted(first + 1)}–${counted(first + shown.length)} of ${counted(matching.length)}`
      : "No question matches.";
    allow("earlier", first > 0);
    allow("later", first + PAGE < matching.length);
    byId("link").href = byId("back").href = address();
  }

  function filter() {
    const { set, result, status, by, node, search: typed } = Object.fromEntries(controls.map((c) => [c.id, c.value]));
    const search = typed.trim().toLowerCase();
    matching = questions.filter(
      (q) =>
        (!set || String(q.run) === set) &&
        (!result || q.result === result) &&
        (!status || q.status === status) &&
        (!by || q.by === by) &&
        (!node || q.node === node || q.visited.some((name) => `via ${name}` === node)) &&
        (!search || String(q.number) === search || q.words.includes(search)),
    );
    list(0);
  }

  const remember = () => history.replaceState(null, "", address());

  // Sets the filter from the address. Returns the question that it names, and says what is missing.
  function read() {
    const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
    const chosen = new URLSearchParams(query);
    const question = questions.find((q) => q.name === name) ?? null;
    const missing = name && !question ? [`There is no question ${name} on this page.`] : [];
    for (const control of controls) {
      control.value = chosen.get(control.id) ?? "";
      if (control.selectedIndex < 0) control.value = "";
    }
    for (const [id, value] of chosen) {
      if (id !== "page" && controls.find((c) => c.id === id)?.value !== value) {
        missing.push(`No question has the ${id} “${value}”, so that filter is off.`);
      }
    }
    byId("astray").textContent = missing.join(" ");
    byId("astray").hidden = !missing.length;
    filter();
    list(((parseInt(chosen.get("page")) || 1) - 1) * PAGE);
    return question;
  }

  async function unpack({ run, number, pack, slot }) {
    if (served) {
      const reply = await fetch(`/runs/${run}/${number}`).catch(() => null);
      if (reply?.ok) return reply.text();
      const fault = reply ? await reply.text() : "The workbench is not answering.";
      return Object.assign(element("h1", "", fault), { tabIndex: -1 }).outerHTML;
    }
    const bytes = Uint8Array.from(atob(byId(`pack-${pack}`).textContent), (c) => c.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return (await new Response(stream).json())[slot];
  }

  const placeOf = (question) => matching.findIndex((q) => q.name === question?.name);

  async function follow() {
    const left = open;
    const question = (open = read());
    if (question) {
      const html = await unpack(question);
      if (open?.name !== question.name) return;
      // Written by the same escaping templates as a single answer's page.
      byId("question").innerHTML = html;
      restore();
    }
    byId("list").hidden = Boolean(question);
    byId("opened").hidden = !question;
    document.title = question ? `Question ${question.number} · ${listTitle}` : listTitle;
    const place = placeOf(question ?? left);
    if (question) {
      byId("place").textContent = place < 0 ? "" : `${counted(place + 1)} of ${counted(matching.length)}`;
      allow("previous", place > 0);
      allow("next", place >= 0 && place + 1 < matching.length);
      if (!document.activeElement.closest("nav")) byId("question").querySelector("h1").focus();
      scrollTo(0, 0);
      list(Math.max(0, place - (place % PAGE)));
    } else if (place >= 0) {
      list(place - (place % PAGE));
      if (byId("astray").hidden) remember();
      byId("rows").rows[place % PAGE].querySelector("a").focus();
    }
  }

  function step(by) {
    const place = placeOf(open);
    if (place >= 0 && matching[place + by]) location.hash = address(matching[place + by]);
  }

  function turn(by) {
    const before = first;
    list(first + by * PAGE);
    remember();
    if (first !== before) byId("filters").scrollIntoView();
  }

  // A served run may still be going. The list waits while it is not shown, or a menu is open.
  async function watch(seen) {
    const started = performance.now();
    const idle = () => !open && !document.hidden && !(CSS.supports("selector(:open)") && all("select:open").length);
    const get = (path) => fetch(path).then((reply) => reply.ok && reply.text(), () => false);
    const progress = idle() && (await get("/runs/progress"));
    const html = progress && progress !== seen && (await get("/runs"));
    const page = html && idle() && new DOMParser().parseFromString(html, "text/html");
    if (page && page.getElementById("listed").textContent !== byId("listed").textContent) {
      const { id, href } = document.activeElement;
      for (const part of ["listed", "overview"]) byId(part).replaceWith(page.getElementById(part));
      for (const menu of all(MENUS)) menu.remove();
      byId("filters").append(...all(MENUS, page));
      document.querySelector(".questions").className = page.querySelector(".questions").className;
      controls = all("input, select", byId("filters"));
      load(document);
      if (read()) follow();
      (byId(id) ?? all("#rows a").find((link) => link.href === href))?.focus({ preventScroll: true });
    }
    setTimeout(watch, 1000 + 10 * (performance.now() - started), page ? progress : seen);
  }

  byId("filters").addEventListener("input", () => {
    byId("astray").hidden = true;
    filter();
    remember();
  });
  byId("earlier").addEventListener("click", () => turn(-1));
  byId("later").addEventListener("click", () => turn(1));
  byId("previous").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  byId("rows").addEventListener("click", ({ target }) => {
    if (!target.closest("a") && getSelection().isCollapsed) target.closest("tr").querySelector("a").click();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && open) location.hash = address();
  });
  addEventListener("hashchange", follow);
  history.scrollRestoration = "manual";
  follow();
  if (served) setTimeout(watch, 1000);
});

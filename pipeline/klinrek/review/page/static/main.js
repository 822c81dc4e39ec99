// The page's start: the list of documents, the address bar and the keyboard.

import { ACTIONS, addText, askName, reportAllRight, reportMissed, session } from "./actions.js";
import { get } from "./api.js";
import { Desk } from "./desk.js";
import { $, dialog, fill, h, toast } from "./dom.js";
import { progress } from "./queue.js";

let desk = null;

async function showHome() {
  const documents = await get("documents");
  const links = documents.map(({ name, title, states }) =>
    h(
      "a",
      { href: `#${encodeURIComponent(name)}` },
      h("code", name),
      h("strong", title ?? "Без названия"),
      progress(states),
    ),
  );
  const oninput = ({ target }) =>
    links.forEach((link) => (link.hidden = !link.textContent.toLowerCase().includes(target.value.toLowerCase())));
  fill(
    $("#home"),
    links.length
      ? [h("input", { type: "search", placeholder: "Найти документ", oninput }), links]
      : h("p.empty", "База пуста. Добавьте документ командой klinrek add."),
  );
}

async function route() {
  const [name, unitId] = location.hash.slice(1).split("/").map(decodeURIComponent);
  if (desk?.name === name && desk.rows && unitId) return desk.go(unitId);
  if (desk) desk.closed = true;
  desk = name ? new Desk(name, { addText: (...where) => addText(desk, ...where), shown: enableActions }) : null;
  Object.assign($("#home"), { hidden: Boolean(name) });
  Object.assign($("#desk"), { hidden: !name });
  for (const part of ["#title", "#progress", "#list", "#notices", "#source"]) fill($(part));
  fill($(name ? "#card" : "#home"), h("p.empty", "Загрузка…"));
  $("#filters").reset();
  document.title = "Вычитка";
  enableActions();
  await (desk?.load(unitId) ?? showHome()).catch((error) =>
    fill($(name ? "#card" : "#home"), h("p.finding.error", error.message)),
  );
}

function enableActions() {
  $("#actions").inert = Boolean($("#card form"));
  for (const { button, always } of ACTIONS) if (button) button.disabled = always ? !desk?.canUndo : !desk?.row;
}

function drawActions() {
  for (const action of ACTIONS.filter(({ style }) => style)) {
    // Not taking the focus keeps the selected text, and leaves Enter to approve.
    const properties = { onclick: () => action.run(desk), onmousedown: (event) => event.preventDefault() };
    action.button = h(`button.${action.style}`, properties, action.label, h("kbd", { ariaHidden: "true" }, action.key));
  }
  const buttons = (style) =>
    h(
      "div",
      ACTIONS.filter((action) => action.style?.startsWith(style)).map(({ button }) => button),
    );
  fill($("#actions"), buttons("main"), buttons("quiet"));
}

function onKey(event) {
  if (!desk?.rows || $("dialog")) return;
  if ($("#card form")) return event.key === "Escape" && desk.mayLeave() && desk.closeForm();
  if (event.target.closest("input, select")) return ["Enter", "Escape"].includes(event.key) && event.target.blur();
  if (event.key === "Enter" && event.target.closest("button, a")) return;
  const action = ACTIONS.find(({ code }) => code === event.code.replace("Numpad", ""));
  const modified = event.altKey || ((event.ctrlKey || event.metaKey) && event.code !== "KeyZ");
  if (!action || modified || !(desk.row || action.always)) return;
  event.preventDefault();
  // A key that is held down must not approve units that nobody read.
  if (!event.repeat || event.code.startsWith("Arrow")) action.run(desk);
}

function showHelp() {
  const keys = [...ACTIONS, { key: "Ctrl+Enter", label: "Сохранить форму" }, { key: "Esc", label: "Закрыть форму" }];
  const legend = [
    ["number", "число: сверьте его со страницей"],
    ["doubt", "место, к которому есть замечание"],
    ["uncovered", "строка страницы, которой нет ни в одной единице"],
  ];
  const rows = [
    ...keys.map(({ key, label }) => [h("kbd", key), label]),
    ...legend.map(([kind, label]) => [h(`mark.${kind}`, "123"), label]),
  ];
  dialog(
    "Клавиши и пометки",
    [
      h(
        "table.pairs",
        rows.map(([key, label]) => h("tr", h("th", key), h("td", label))),
      ),
    ],
    "Понятно",
    () => {},
  );
}

const settings = await get("settings");
Object.assign(session, { reviewer: settings.reviewer ?? localStorage.reviewer ?? "", errorTypes: settings.errorTypes });
fill(
  $("#links"),
  Object.entries(settings.links).map(([title, href]) => h("a", { href }, title)),
);
$("#reviewer").textContent = session.reviewer || "Представиться";
const buttons = {
  "#reviewer": () => askName(),
  "#help": showHelp,
  "#missed": () => reportMissed(desk),
  "#all-right": () => reportAllRight(desk),
};
for (const [id, onclick] of Object.entries(buttons))
  Object.assign($(id), { onclick, onmousedown: (event) => event.preventDefault() });
$("#filters").onsubmit = (event) => event.preventDefault();
$("#filters").oninput = () => desk.rows && desk.mayLeave() && desk.refilter();
$("#filters").onchange = ({ target }) => target.matches("select") && target.blur();
addEventListener("keydown", onKey);
addEventListener("hashchange", route);
addEventListener("unhandledrejection", ({ reason }) => toast(reason.message, true));
drawActions();
route();

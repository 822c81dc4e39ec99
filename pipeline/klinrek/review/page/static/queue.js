// Which units are listed, in what order, and how far the review has come.

import { $, fill, h, options } from "./dom.js";
import { RISKS, STATES, TYPES, bodyOf } from "./words.js";

export const waits = (row) => Boolean(row.conflict) || !["approved", "rejected"].includes(row.state);

const SHOWN = {
  waiting: ["Ожидают", waits],
  all: ["Все единицы", () => true],
  patient: [RISKS.patient, (row) => row.risk === "patient"],
  finding: [RISKS.finding, (row) => row.findings.length],
  ...Object.fromEntries(Object.entries(STATES).map(([state, label]) => [state, [label, (row) => row.state === state]])),
  uncovered: ["Текст вне единиц"],
};
const folded = (text) => text.toLowerCase().replaceAll("ё", "е");
const sectionOf = (row) => row.unit.path[0] ?? "Без заголовка";

export const filters = () => Object.fromEntries(new FormData($("#filters")));

export function offerFilters(rows) {
  const offer = (name, entries) => {
    const control = $("#filters").elements[name];
    const chosen = control.value;
    fill(
      control,
      entries.map(([value, label]) => options({ [value]: label })),
    );
    if (entries.some(([value]) => value === chosen)) control.value = chosen;
  };
  offer(
    "show",
    Object.entries(SHOWN).map(([value, [label]]) => [value, label]),
  );
  offer("section", [
    ["", "Все разделы"],
    ...[...new Set(rows.map(sectionOf))].map((title) => [title, title.slice(0, 70)]),
  ]);
  offer("type", [
    ["", "Все типы"],
    ...Object.entries(TYPES).filter(([type]) => rows.some((row) => row.unit.type === type)),
  ]);
}

/** The rows that pass the filters. Those in `pinned` stay listed, so that a verdict does not shift the list. */
export function chosen(rows, pinned) {
  const { words, show, order, section, type } = filters();
  const passes = (row) =>
    SHOWN[show][1](row) &&
    (!section || sectionOf(row) === section) &&
    (!type || row.unit.type === type) &&
    folded(`${row.unit.id} ${row.unit.term ?? ""} ${bodyOf(row.unit)}`).includes(folded(words.trim()));
  const rank = (row) => (order === "risk" ? Object.keys(RISKS).indexOf(row.risk) : 0);
  return rows.filter((row) => pinned.has(row.unit.id) || passes(row)).sort((a, b) => rank(a) - rank(b));
}

/** What tells a unit from its neighbours: not the verb that opens every thesis, nor a shared lead-in. */
function gist(unit) {
  const own = unit.origin?.rules.includes("sub_item") ? unit.text.split("\n").at(-1) : unit.text;
  const text =
    ((unit.type === "dose_row" && unit.drugs[0]) || unit.title || own)
      .replace(/^(Рекоменд\S+|–) (всем )?(пациентам )?/, "…")
      .slice(0, 120) || TYPES[unit.type];
  return unit.type === "abbreviation" ? `${unit.term} — ${text}` : text;
}

export function listItems(rows, pick) {
  const byRisk = filters().order === "risk";
  const group = (row) => (byRisk ? RISKS[row.risk] : sectionOf(row));
  const sizes = Map.groupBy(rows, group);
  return rows.map((row, at) => {
    const { unit } = row;
    row.item = h(
      "li",
      { onclick: () => pick(unit.id) },
      h("i"),
      h("span", gist(unit)),
      row.findings.length && h("b", "!"),
      h("small", `${unit.pages[0] ?? ""}`),
    );
    paint(row);
    return [
      (!at || group(rows[at - 1]) !== group(row)) &&
        h("li.group", h("span", group(row)), h("small", `${sizes.get(group(row)).length}`)),
      row.item,
    ];
  });
}

export function paint(row) {
  if (row.item) Object.assign(row.item, { className: row.state, title: STATES[row.state] });
}

/** `states` counts the units in each state. */
export function progress(states) {
  const total = Object.values(states).reduce((sum, count) => sum + count, 0);
  const part = (state) => {
    const element = h(`i.${state}`, { title: `${STATES[state]}: ${states[state] ?? 0}` });
    element.style.width = `${(100 * (states[state] ?? 0)) / total}%`;
    return element;
  };
  return h(
    "div.progress",
    h("div.bar", ["approved", "rejected", "needs_work", "changed"].map(part)),
    h("span", `утверждено ${states.approved ?? 0} из ${total}`),
  );
}

// The form for a unit's fields. It returns only what the editor changed; the server updates what follows from that.

import { area, form, h, input, labelled, select } from "./dom.js";
import { DIRECTIONS, FIELDS, TYPES, forPatients } from "./words.js";

const GRADED = ["recommendation", "quality_criterion"];
const split = (text, by) =>
  text
    .split(by)
    .map((each) => each.trim())
    .filter(Boolean);
const orNull = (text) => text.trim() || null;
const choices = (values) => Object.fromEntries(values.map((value) => [value, value]));

function number(text) {
  const value = text.trim() ? Number(text.replace(",", ".").replace(/[−–]/, "-")) : null;
  if (Number.isNaN(value)) throw new Error(`«${text}» — не число.`);
  return value;
}

// Each field: the types that have it (all, if none is named), how it is shown, and how it is read back.
const line = (types) => ({ types, show: (name, value) => input(FIELDS[name], name, value ?? ""), read: orNull });
const lines = (read) => ({ show: (name, value) => area(FIELDS[name], name, [value ?? ""].flat().join("\n")), read });
const list = (read, by) => ({
  show: (name, value) => input(FIELDS[name], name, (value ?? []).join("; ")),
  read: (text) => split(text, by).map(read),
});
const choice = (types, labels, read) => ({
  types,
  narrow: true,
  read,
  show: (name, value) => labelled(FIELDS[name], select(name, labels, value)),
});
const cells = (types, columns, toRows, read) => ({
  types,
  read,
  show: (name, value) => grid(name, columns, toRows(value ?? [])),
});

const CONTROLS = {
  type: choice(null, TYPES, orNull),
  direction: choice(["recommendation"], { "": "—", ...DIRECTIONS }, orNull),
  uur: choice(GRADED, { "": "—", ...choices(["A", "B", "C"]) }, orNull),
  udd: choice(GRADED, { "": "—", ...choices([1, 2, 3, 4, 5]) }, number),
  term: line(["definition", "abbreviation"]),
  label: line(["criteria"]),
  title: line(["scale", "table", "algorithm", "figure"]),
  dose: { ...lines(orNull), types: ["dose_row"] },
  rows: cells(
    ["table"],
    null,
    (rows) => rows,
    (rows) => rows,
  ),
  steps: cells(
    ["algorithm"],
    ["№", "Текст шага", "Ветви: «да: 2; нет: 3» или «2»"],
    (steps) =>
      steps.map((step) => [
        step.id,
        step.text,
        step.branches.map((b) => (b.label ? `${b.label}: ${b.to}` : b.to)).join("; "),
      ]),
    (rows) =>
      rows.map(([id, text, ways], at) => ({ id: id || `${at + 1}`, text, branches: split(ways, ";").map(branch) })),
  ),
  items: cells(
    ["scale"],
    ["Пункт (пусто — тот же)", "Ответ", "Баллы"],
    (items) =>
      items.flatMap((item) => item.options.map((option, at) => [at ? "" : item.text, option.text, option.points])),
    scaleItems,
  ),
  bands: cells(
    ["scale"],
    ["От", "До", "Оценка"],
    (bands) => bands.map((band) => [band.min, band.max, band.label]),
    (rows) => rows.map(([min, max, label]) => ({ min: number(min), max: number(max), label })),
  ),
  text: lines((text) => text.trim()),
  comment: lines(orNull),
  path: lines((text) => split(text, "\n")),
  pages: list(number, /[;,\s]/),
  refs: list(number, /[;,\s]/),
  drugs: list(String, /;|, /),
  off_label: list(String, /;|, /),
  zhnvlp: list(String, /;|, /),
  grades: cells(
    GRADED,
    ["УУР", "УДД", "К чему относится"],
    (grades) => grades.map((grade) => [grade.uur, grade.udd, grade.applies_to]),
    (rows) => rows.map(([uur, udd, to]) => ({ uur: latin(uur), udd: number(udd), applies_to: orNull(to) })),
  ),
};
const SELDOM = ["path", "pages", "refs", "drugs", "off_label", "zhnvlp", "grades"];

const latin = (letter) => orNull(letter.toUpperCase().replace(/[АВС]/, (found) => "ABC"["АВС".indexOf(found)]));

function branch(text) {
  const at = text.lastIndexOf(":");
  return { label: text.slice(0, Math.max(at, 0)).trim(), to: text.slice(at + 1).trim() };
}

function scaleItems(rows) {
  const items = [];
  for (const [item, text, points] of rows) {
    if (item || !items.length) items.push({ text: item, options: [] });
    items.at(-1).options.push({ text, points: number(points) });
  }
  return items;
}

/** Editable cells. Without `columns` the grid can grow sideways. A row left empty is dropped. */
function grid(name, columns, rows) {
  let width = columns?.length ?? (rows.length ? Math.max(...rows.map((row) => row.length)) : 2);
  const cell = (value, at) =>
    h("td", h("textarea", { rows: 1, value: value ?? "", ariaLabel: columns?.[at] ?? "Ячейка" }));
  const tableRow = (row = []) =>
    h(
      "tr",
      Array.from({ length: width }, (_, at) => cell(row[at], at)),
    );
  const body = h("tbody", (rows.length ? rows : [[]]).map(tableRow));
  const widen = () => [...body.rows].forEach((row) => row.append(cell("", width))) ?? width++;
  const element = h(
    `div.grid.${name}`,
    h("span", FIELDS[name]),
    h(
      "div.wide",
      h(
        "table",
        columns &&
          h(
            "thead",
            h(
              "tr",
              columns.map((title) => h("th", title)),
            ),
          ),
        body,
      ),
    ),
    h(
      "button",
      { type: "button", onclick: () => body.appendChild(tableRow()).querySelector("textarea").focus() },
      "+ строка",
    ),
    !columns && h("button", { type: "button", onclick: widen }, "+ столбец"),
  );
  element.cells = () =>
    [...body.rows]
      .map((row) => [...row.querySelectorAll("textarea")].map((each) => each.value.trim()))
      .filter((row) => row.some(Boolean));
  return element;
}

export function editor(title, unit, save, close) {
  const fields = Object.entries(CONTROLS).map(([name, control]) => {
    const element = control.show(name, unit[name]);
    const typed = () => element.cells?.() ?? element.lastChild.value;
    element.classList.toggle("narrow", Boolean(control.narrow));
    return { name, control, element, typed, first: JSON.stringify(typed()) };
  });
  const open = h("input", { type: "checkbox", checked: forPatients(unit) });
  const audience = h("label.check", open, "Показывать пациентам");
  const adapt = () => {
    const type = fields[0].typed();
    for (const { name, control, element } of fields) {
      element.hidden =
        Boolean(control.types) && !control.types.includes(type) && !(type === unit.type && unit[name]?.length);
    }
    audience.hidden = type !== "patient_info" || unit.type !== type;
  };
  const changes = () => {
    const touched = fields.filter(({ element, typed, first }) => !element.hidden && JSON.stringify(typed()) !== first);
    const changed = Object.fromEntries(touched.map(({ name, control, typed }) => [name, control.read(typed())]));
    if (!audience.hidden && open.checked !== forPatients(unit))
      changed.audience = open.checked ? ["doctor", "patient"] : ["doctor"];
    return changed;
  };
  const elements = (seldom) =>
    fields.filter(({ name }) => SELDOM.includes(name) === seldom).map(({ element }) => element);
  const more = h(
    "details",
    h("summary", "Заголовки, страницы, ссылки, препараты"),
    h("p.small", "Ссылки и препараты обновляются по тексту сами."),
    elements(true),
  );
  const sheet = form(title, [elements(false), audience, more], "Сохранить", async () => save(changes()), close);
  sheet.onchange = adapt;
  sheet.isTouched = () => fields.some(({ typed, first }) => JSON.stringify(typed()) !== first);
  adapt();
  return sheet;
}

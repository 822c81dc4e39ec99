// A unit as the editor reads it. Everything that an approval covers is shown.

import { h } from "./dom.js";
import { DIRECTIONS, FIELDS, STATES, TYPES, forPatients } from "./words.js";

export const NUMBER = /\d+(?:[.,]\d+)*/g;
export const CITATION = /\[\s*\d[\d\s,;.–—−-]*\]/g;

/** The text with its numbers, citations and doubted words marked. */
function marked(text, quotes = []) {
  const literal = quotes.map((quote) => quote.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|") || "(?!)";
  const doubted = `(?<![\\p{L}\\d])(?:${literal})(?![\\p{L}\\d])`;
  const parts = text.split(new RegExp(`(${doubted})|(${CITATION.source})|(${NUMBER.source})`, "u"));
  return parts.map((part, at) =>
    part && at % 4 ? h(["mark.doubt", "span.citation", "mark.number"][(at % 4) - 1], part) : part,
  );
}

export function card(row, { rows, references, settle }) {
  const { unit, review, findings } = row;
  const quotes = findings.map((finding) => finding.quote).filter(Boolean);
  const date = review && review.date.split("-").reverse().join(".");
  return [
    headings(unit),
    h("p.badges", badges(unit), h(`span.badge.state.${row.state}`, STATES[row.state])),
    findings.map((finding) => h(`p.finding.${finding.level}`, finding.russian || finding.reason)),
    review?.note && h("p.finding.note", `${review.reviewer}: ${review.note}`),
    row.conflict && conflict(row.conflict, rows, settle),
    content(unit, quotes),
    facts(unit, references),
    h(
      "p.small",
      [unit.id, unit.pages.length && `с. ${unit.pages.join(", ")}`, review && `${review.reviewer}, ${date}`]
        .filter(Boolean)
        .join(" · "),
    ),
  ];
}

const headings = (unit) =>
  h(
    "p.path",
    unit.path.map((heading) => h("span", { title: heading }, heading)),
  );

function badges(unit) {
  const grades = unit.grades ?? (unit.uur || unit.udd ? [unit] : []);
  const grade = ({ uur, udd, applies_to }) =>
    `${applies_to ? `${applies_to}: ` : ""}УУР ${uur ?? "—"} · УДД ${udd ?? "—"}`;
  return [
    h("span.badge", TYPES[unit.type]),
    unit.direction && h(`span.badge.${unit.direction}`, DIRECTIONS[unit.direction]),
    grades.map((each) => h("span.badge.grade", grade(each))),
    forPatients(unit) && h("span.badge.patient", "Увидят пациенты"),
    unit.withheld && h("span.badge.withheld", { title: unit.withheld }, "Скрыто от пациентов"),
    unit.origin?.ocr && h("span.badge.withheld", "Распознано с изображения"),
  ];
}

function content(unit, quotes) {
  const mark = (text) => marked(String(text), quotes);
  const lines = (text) => text.split("\n").map((line) => h("p", mark(line)));
  const points = (band) => (band.min === band.max ? `${band.min}` : `${band.min ?? "…"} – ${band.max ?? "…"}`);
  const name = [unit.term, unit.label, unit.title].filter(Boolean).join(" · ");
  // The table takes the place of its own lines in the text.
  const tabled = (unit.rows ?? [])
    .filter((row) => row.some(Boolean))
    .map((row) => row.filter(Boolean).join(" | "))
    .join("\n");
  const [above, ...below] = tabled ? unit.text.split(tabled) : [unit.text];
  const structured = unit.items?.length || unit.steps?.length;
  return [
    name && !unit.text.startsWith(name) && h("h2", mark(name)),
    unit.dose && h("p.dose", "Доза: ", mark(unit.dose)),
    unit.items?.map((item) => [
      h("h3", mark(item.text)),
      pairs(item.options.map((o) => [mark(o.points), mark(o.text)])),
    ]),
    unit.bands?.length && [
      h("h3", FIELDS.bands),
      pairs(unit.bands.map((band) => [mark(points(band)), mark(band.label)])),
    ],
    unit.steps?.length && pairs(unit.steps.map((step) => [step.id, [mark(step.text), ways(step)]])),
    structured && h("h3.aside", "Текст для поиска и цитат"),
    h("div.text", lines(above)),
    unit.rows && table(unit, mark),
    below.length && h("div.text", lines(below.join(tabled))),
    unit.grade_printed && h("p.printed", mark(unit.grade_printed)),
    unit.comment && h("div.text.comment", h("h3.aside", FIELDS.comment), lines(unit.comment)),
    unit.corrections?.map((each) => h("p.correction", `В источнике: «${each.original}». ${each.note}`)),
    unit.image && h("img", { src: `/api/units/${unit.id}/image?${unit.image}`, alt: "Рисунок из источника" }),
    unit.type === "algorithm" && !unit.steps?.length && h("p.small", "Шаги ещё не перенесены: нажмите «Править»."),
  ];
}

const ways = (step) => step.branches.map((branch) => h("div.small", `${branch.label} → ${branch.to}`));
const pairs = (rows) =>
  h(
    "table.pairs",
    rows.map(([key, value]) => h("tr", h("th", key), h("td", value))),
  );

function table(unit, mark) {
  const spanAt = (r, c) =>
    unit.spans?.find(([top, left, rows, columns]) => r >= top && r < top + rows && c >= left && c < left + columns);
  const cell = (text, r, c) => {
    const [top, left, rowSpan, colSpan] = spanAt(r, c) ?? [r, c, 1, 1];
    return top === r && left === c && h(r < (unit.header_rows ?? 0) ? "th" : "td", { rowSpan, colSpan }, mark(text));
  };
  return h(
    "div.wide",
    h(
      "table",
      unit.rows.map((row, r) =>
        h(
          "tr",
          row.map((text, c) => cell(text, r, c)),
        ),
      ),
    ),
  );
}

function facts(unit, references) {
  const shown = (field, value) =>
    h("span.chip", field === "refs" ? { title: references[value] ?? "Нет в списке" } : {}, `${value}`);
  const filled = ["drugs", "off_label", "zhnvlp", "refs"].filter((field) => unit[field]?.length);
  return h(
    "dl",
    filled.map((field) => [
      h("dt", FIELDS[field]),
      h(
        "dd",
        unit[field].map((value) => shown(field, value)),
      ),
    ]),
  );
}

function conflict({ kept, parsed }, rows, settle) {
  const mine = rows.filter((row) => kept.includes(row.unit.id)).map((row) => row.unit);
  const words = (units) => units.flatMap((unit) => `${unit.text} ${unit.comment ?? ""}`.split(/\s+/));
  const known = new Set(words(mine));
  const novel = words(parsed).filter((word) => word && !known.has(word));
  return h(
    "section.conflict",
    h("h3", "Версия парсера"),
    parsed.map((unit) => [headings(unit), h("p.badges", badges(unit)), content({ ...unit, image: null }, novel)]),
    !parsed.length && h("p", "Парсер больше не находит этот текст."),
    mine.length > 1 && h("p.small", `Решение относится к вашим единицам: ${kept.join(", ")}.`),
    h(
      "p",
      h("button", { onclick: () => settle(false) }, "Оставить мою"),
      " ",
      h("button", { onclick: () => settle(true) }, "Взять версию парсера"),
    ),
  );
}

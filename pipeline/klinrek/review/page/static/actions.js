// What an editor can do with the current unit: one table for the buttons, the keys and the help.

import { post } from "./api.js";
import { $, area, dialog, fill, form, h, input, labelled, select, toast } from "./dom.js";
import { editor } from "./editor.js";
import { FIELDS, bodyOf } from "./words.js";

export const session = { reviewer: "", errorTypes: {} };

export function askName(then) {
  dialog(
    "Кто вычитывает?",
    [input("Этим именем подписываются решения", "name", session.reviewer, { required: true, pattern: ".*\\S.*" })],
    "Продолжить",
    ({ name }) => {
      localStorage.reviewer = $("#reviewer").textContent = session.reviewer = name.trim();
      then?.();
    },
  );
}

const signed = (run) => (desk) => (session.reviewer ? run(desk) : askName(() => run(desk)));
const selected = () => getSelection().toString().trim();
const closing = (desk) => () => desk.closeForm();

/** A form in place of the card, so that the source page stays in view. */
function open(sheet, focus) {
  fill($("#card"), sheet);
  $("#actions").inert = true;
  $("#card").scrollTop = 0;
  (sheet.querySelector(`[name=${focus}]`) ?? sheet.querySelector(".primary")).focus({ preventScroll: true });
}

const approve = (desk) =>
  desk.row.conflict
    ? toast("Сначала выберите версию: свою или парсера.", true)
    : desk.judge("approved", session.reviewer);

const withNote = (state, title) => (desk) =>
  dialog(title, [input("Почему (можно не писать)", "note")], title, ({ note }) =>
    desk.judge(state, session.reviewer, note),
  );

function edit(desk) {
  const { row } = desk;
  const save = (fields) => Object.keys(fields).length && desk.change("edit", { fields }, row);
  open(editor("Правка разбора", row.unit, save, closing(desk)), "text");
}

function correct(desk) {
  const original = selected();
  const fields = [
    h("p.small", "Для ошибок самих авторов. Читатели увидят и исходные слова, и ваше пояснение."),
    h("p.text", bodyOf(desk.row.unit)),
    input("Напечатано", "original", original, { required: true }),
    input("Должно быть", "wording", original),
    input("Пояснение для читателей", "note", "", { required: true }),
  ];
  open(
    form("Исправление источника", fields, "Исправить", (body) => desk.change("correct", body), closing(desk)),
    original ? "wording" : "original",
  );
}

function split(desk) {
  const body = bodyOf(desk.row.unit);
  const text = area("Поставьте курсор туда, где начинается вторая единица", "body", body, {
    onbeforeinput: (event) => event.preventDefault(),
  });
  // The server counts characters, and JavaScript counts UTF-16 units.
  const save = () => desk.change("split", { at: [...body.slice(0, text.lastChild.selectionStart)].length });
  open(form("Разделить", [text], "Разделить", save, closing(desk)), "body");
}

function merge(desk) {
  const next = desk.rows[desk.rows.indexOf(desk.row) + 1];
  if (!next) return toast("Это последняя единица документа.", true);
  const texts = [
    h("p.text", bodyOf(desk.row.unit)),
    h("h3.aside", "Следующая в документе"),
    h("p.text", bodyOf(next.unit)),
  ];
  open(
    form(
      "Объединить со следующей",
      texts,
      "Объединить",
      () => desk.change("merge", { next_version: next.version }),
      closing(desk),
    ),
  );
}

function add(desk, after = desk.row, given = {}) {
  const start = { type: "prose", text: "", path: after.unit.path, pages: after.unit.pages.slice(-1), ...given };
  const save = (fields) => desk.change("add", { fields: { ...start, ...fields } }, after);
  open(editor("Новая единица", { ...start, audience: ["doctor"] }, save, closing(desk)), "text");
}

/** A passage that no unit holds goes after the last unit that starts above it. */
export function addText(desk, page, text, top) {
  const isAbove = ({ unit }) => unit.pages[0] < page || (unit.pages[0] === page && (unit.boxes?.[0][2] ?? 0) < top);
  if (desk.mayLeave()) add(desk, desk.rows.findLast(isAbove) ?? desk.rows[0], { text, pages: [page] });
}

const remove = (desk) =>
  dialog(
    "Удалить единицу?",
    [h("p", "Она не вернётся и при новом разборе. Отменить удаление — клавиша Z.")],
    "Удалить",
    () => desk.change("remove", {}).finally(() => desk.closeForm()),
  );

async function report(desk, body) {
  const filled = Object.entries(body).filter(([, value]) => value !== "");
  await post("feedback", { guideline: desk.name, ...Object.fromEntries(filled) });
  toast("Отзыв о парсере записан. База от него не меняется.");
}

const comment = () => area("Комментарий (без имён и контактов)", "comment");

function reportError(desk) {
  const fields = [
    labelled("Что не так", select("error_type", session.errorTypes, Object.keys(session.errorTypes)[0])),
    labelled("В каком поле", select("field", { "": "—", ...FIELDS })),
    area("Как должно быть", "right_value"),
    comment(),
  ];
  dialog("Ошибка парсера", fields, "Отправить", (body) =>
    report(desk, { scope: "unit", unit_id: desk.row.unit.id, ...body }),
  );
}

export function reportMissed(desk) {
  const page = input("Страница PDF", "page", desk.page ?? desk.row?.unit.pages[0] ?? "", { type: "number", min: 1 });
  const fields = [area("Пропущенный текст", "right_value", selected(), { required: true }), page, comment()];
  dialog("Парсер пропустил единицу", fields, "Отправить", (body) => report(desk, { scope: "missed", ...body }));
}

export function reportAllRight(desk) {
  const fields = [h("p", "Это отзыв о парсере: документ разобран без ошибок. Единицы он не утверждает."), comment()];
  dialog("Всё верно", fields, "Отправить", (body) => report(desk, { scope: "document", ...body }));
}

// Keys go by their place on the keyboard, so they work in the Russian layout too.
export const ACTIONS = [
  { label: "Утвердить", code: "Enter", key: "Enter", style: "main.primary", run: signed(approve) },
  { label: "Править", code: "KeyE", key: "E", style: "main", run: edit },
  { label: "Доработать", code: "KeyW", key: "W", style: "main", run: signed(withNote("needs_work", "На доработку")) },
  { label: "Отклонить", code: "KeyR", key: "R", style: "main", run: signed(withNote("rejected", "Отклонить")) },
  { label: "Исправить источник", code: "KeyC", key: "C", style: "quiet", run: correct },
  { label: "Разделить", code: "KeyS", key: "S", style: "quiet", run: split },
  { label: "Объединить", code: "KeyM", key: "M", style: "quiet", run: merge },
  { label: "Добавить", code: "KeyN", key: "N", style: "quiet", run: (desk) => add(desk) },
  { label: "Удалить", code: "Delete", key: "Del", style: "quiet", run: remove },
  { label: "⚠ Ошибка парсера", code: "KeyF", key: "F", style: "quiet", run: reportError },
  { label: "Отменить", code: "KeyZ", key: "Z", style: "quiet", always: true, run: (desk) => desk.undo() },
  { label: "Следующая единица", code: "ArrowDown", key: "↓", always: true, run: (desk) => desk.step(1) },
  { label: "Предыдущая единица", code: "ArrowUp", key: "↑", always: true, run: (desk) => desk.step(-1) },
];

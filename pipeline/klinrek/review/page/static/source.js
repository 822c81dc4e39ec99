// The PDF pages beside a unit. Pages are fetched and decoded ahead, so that moving on draws at once.

import { get } from "./api.js";
import { CITATION, NUMBER } from "./card.js";
import { $, fill, h } from "./dom.js";
import { bodyOf } from "./words.js";

const KEPT_PAGES = 24;
const AROUND = 3;

export class Source {
  #pages = new Map();
  #showing = 0;
  uncovered = {};

  constructor(name, pdf, { pick, addLine }) {
    Object.assign(this, { name, pdf, pick, addLine });
  }

  /** Resolves to the page's element and text layer. */
  load(number) {
    const page = this.#pages.get(number) ?? this.#fetch(number);
    this.#pages.delete(number);
    this.#pages.set(number, page);
    if (this.#pages.size > KEPT_PAGES) this.#pages.delete(this.#pages.keys().next().value);
    page.catch(() => this.#pages.delete(number));
    return page;
  }

  async #fetch(number) {
    const address = `documents/${encodeURIComponent(this.name)}/pages/${number}`;
    const image = h("img", { src: `/api/${address}/picture?${this.pdf.stamp}`, alt: `Страница ${number}` });
    const [layer] = await Promise.all([get(address), image.decode()]);
    const marks = h("div.marks");
    const element = h("div.page", image, marks, h("span.folio", `с. ${number}`));
    element.style.aspectRatio = layer.width / layer.height;
    return { number, element, marks, ...layer };
  }

  async prefetch(numbers) {
    const turn = this.#showing;
    for (const number of this.pdf ? new Set(numbers) : []) {
      if (turn === this.#showing) await this.load(number).catch(() => {});
    }
  }

  async show(numbers, unit, units) {
    const pane = $("#source");
    const turn = ++this.#showing;
    if (!this.pdf || !numbers.length) return fill(pane, h("p.empty", this.pdf ? "" : "У этого документа нет PDF."));
    // The previous unit's page must not pass for this one's.
    pane.ariaBusy = "true";
    const pages = await Promise.all(numbers.map((number) => this.load(number))).catch((error) => error);
    if (turn !== this.#showing) return;
    pane.ariaBusy = "false";
    if (pages instanceof Error) return fill(pane, h("p.empty", `Страницу показать не удалось. ${pages.message}`));
    for (const page of pages) fill(page.marks, this.#marks(page, unit, units));
    const more = (number) =>
      number >= 1 &&
      number <= this.pdf.pages &&
      h(
        "button.more",
        {
          onclick: () =>
            this.#widen(
              [...numbers, number].sort((a, b) => a - b),
              unit,
              units,
            ),
        },
        `Показать с. ${number}`,
      );
    fill(
      pane,
      more(numbers[0] - 1),
      pages.map((page) => page.element),
      more(numbers.at(-1) + 1),
    );
    const first = pane.querySelector(unit ? ".own" : ".uncovered") ?? pages[0].element;
    const beyond = (mark, share) =>
      mark.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight * share;
    // A sub-item may stand far below its lead-in, and it is the sub-item that must be in sight.
    const item = unit?.origin?.rules.includes("sub_item") && pane.querySelectorAll(".own")[1];
    pane.scrollTop += Math.max(beyond(first, 1 / 7), beyond(item || first, 2 / 3));
  }

  async #widen(numbers, unit, units) {
    const [first, top] = [$("#source .page"), $("#source .page").getBoundingClientRect().top];
    await this.show(numbers, unit, units);
    $("#source").scrollTop += first.getBoundingClientRect().top - top;
  }

  #marks(page, unit, units) {
    const place = (kind, [, x0, top, x1, bottom], margin, properties = {}) => {
      const element = h(`div.${kind}`, properties);
      const [x, y] = [(value) => `${(100 * value) / page.width}%`, (value) => `${(100 * value) / page.height}%`];
      Object.assign(element.style, {
        left: x(x0 - margin),
        top: y(top - margin),
        width: x(x1 - x0 + 2 * margin),
        height: y(bottom - top + 2 * margin),
      });
      return element;
    };
    const here = (each) => (each?.boxes ?? []).filter((box) => box[0] === page.number);
    const inside = ([, x0, top, x1, bottom]) =>
      here(unit).some(
        (box) => x1 > box[1] && x0 < box[3] && (top + bottom) / 2 > box[2] && (top + bottom) / 2 < box[4],
      );
    const own = new Set(unit && `${bodyOf(unit)} ${unit.grade_printed}`.replace(CITATION, " ").match(NUMBER));
    const missed = new Set(this.uncovered[page.number]);
    return [
      units
        .filter((other) => other !== unit)
        .map((other) => here(other).map((box) => place("other", box, AROUND, { onclick: () => this.pick(other.id) }))),
      here(unit).map((box) => place("own", box, AROUND)),
      page.numbers.filter(([text, box]) => own.has(text) && inside(box)).map(([, box]) => place("number", box, 0.5)),
      page.lines
        .filter(([text]) => missed.has(text))
        .map(([text, box]) =>
          place("uncovered", box, 1, {
            title: "Этой строки нет ни в одной единице. Нажмите, чтобы добавить.",
            onclick: () => this.addLine(page.number, text, box[2]),
          }),
        ),
    ];
  }
}

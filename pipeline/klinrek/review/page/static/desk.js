// One document under review: its queue, the current unit, and saving.

import { get, inTurn, post } from "./api.js";
import { card } from "./card.js";
import { $, fill, h, toast } from "./dom.js";
import { chosen, filters, listItems, offerFilters, paint, progress, waits } from "./queue.js";
import { Source } from "./source.js";
import { STATES } from "./words.js";

const AHEAD = 8;

export class Desk {
  #undo = [];
  #pinned = new Set();
  #outdated = false;
  queue = [];
  row = null;
  page = null;

  /** `hooks.addText(page, text, top)` opens the form for a missed passage; `hooks.shown()` follows each drawing. */
  constructor(name, hooks) {
    Object.assign(this, { name, hooks, address: `documents/${encodeURIComponent(name)}` });
  }

  async load(unitId) {
    const { title, rows, references, findings, pdf } = await get(this.address);
    if (this.closed) return;
    Object.assign(this, { rows, references });
    this.#outdated = false;
    if (this.source?.pdf?.stamp !== pdf?.stamp || !this.source) {
      this.source = new Source(this.name, pdf, { pick: (id) => this.go(id), addLine: this.hooks.addText });
    }
    document.title = $("#title").textContent = title ?? this.name;
    fill(
      $("#notices"),
      findings.map((finding) => h("p.finding", finding.russian)),
    );
    offerFilters(rows);
    if (unitId) this.#pinned.add(unitId);
    this.list(unitId);
    if (pdf) this.#loadUncovered().catch((error) => toast(error.message, true));
  }

  async #loadUncovered() {
    this.source.uncovered = await get(`${this.address}/uncovered`);
    if (this.closed) return;
    if (filters().show === "uncovered") this.list();
    else if (this.row) this.#showSource();
  }

  refilter() {
    this.#pinned.clear();
    this.list();
  }

  list(unitId) {
    if (filters().show === "uncovered") return this.#listPages();
    this.queue = chosen(this.rows, this.#pinned);
    fill(
      $("#list"),
      listItems(this.queue, (id) => this.go(id)),
    );
    this.#show(
      this.queue.find((row) => row.unit.id === unitId) ??
        this.queue.find(waits) ??
        (filters().show !== "waiting" && this.queue[0]),
    );
  }

  /** Whether the editor lets an open form go. */
  mayLeave() {
    return !$("#card form")?.isTouched?.() || confirm("Правка не сохранена. Бросить её?");
  }

  go(unitId) {
    if (!this.mayLeave()) return;
    if (filters().show === "uncovered") $("#filters").elements.show.value = "waiting";
    const row = this.queue.find((each) => each.unit.id === unitId);
    if (row) return this.#show(row);
    this.#pinned.add(unitId);
    this.list(unitId);
  }

  step(by) {
    const items = [...$("#list").querySelectorAll("li:not(.group)")];
    items[items.indexOf($("#list [aria-current]")) + by]?.click();
  }

  #show(row) {
    Object.assign(this, { row: row || null, page: null });
    this.#highlight(row?.item);
    history.replaceState(null, "", `#${encodeURIComponent(this.name)}${row ? `/${row.unit.id}` : ""}`);
    this.drawCard();
    $("#card").scrollTop = 0;
    this.#showSource();
  }

  /** After a refused edit, the newer version is fetched only now, so that what was typed can first be copied. */
  closeForm() {
    this.drawCard();
    if (this.#outdated) this.load(this.row?.unit.id);
  }

  drawCard() {
    const settle = (take_parsed) => this.change("settle", { take_parsed }).finally(() => this.closeForm());
    const left = this.rows.filter(waits).length;
    const done = left
      ? `Здесь всё. В документе ещё ждут проверки: ${left}.`
      : "Документ вычитан. Опубликуйте его командой nox -s build.";
    fill($("#card"), this.row ? card(this.row, { ...this, settle }) : h("p.empty", done));
    const states = Object.entries(Object.groupBy(this.rows, (row) => row.state)).map(([state, rows]) => [
      state,
      rows.length,
    ]);
    fill($("#progress"), progress(Object.fromEntries(states)));
    this.hooks.shown();
  }

  async #showSource() {
    const at = this.queue.indexOf(this.row);
    const ahead = [
      ...this.queue.slice(at + 1, at + 2),
      ...this.queue
        .slice(at + 1)
        .filter(waits)
        .slice(0, AHEAD),
    ];
    await this.source.show(
      this.row?.unit.pages ?? [],
      this.row?.unit,
      this.rows.map((row) => row.unit),
    );
    this.source.prefetch(ahead.flatMap((row) => row.unit.pages).slice(0, 2 * AHEAD));
  }

  #highlight(item) {
    $("#list [aria-current]")?.removeAttribute("aria-current");
    item?.setAttribute("aria-current", "true");
    item?.scrollIntoView({ block: "nearest" });
  }

  #listPages() {
    const units = this.rows.map((row) => row.unit);
    const pages = Object.entries(this.source.uncovered).map(([page, lines]) => {
      const item = h("li", h("span", lines[0]), h("small", `с. ${page}`));
      item.onclick = () => this.mayLeave() && this.#showPage(Number(page), lines, item, units);
      return {
        item,
        group: units.some((unit) => unit.pages.includes(Number(page))) ? "Рядом с единицами" : "Страницы без единиц",
      };
    });
    const groups = [...Map.groupBy(pages, (page) => page.group)].sort();
    fill(
      $("#list"),
      groups.map(([title, each]) => [
        h("li.group", h("span", title), h("small", `${each.length}`)),
        each.map((page) => page.item),
      ]),
    );
    this.queue = [];
    this.#show(null);
    fill($("#card"), h("p.empty", "Текста вне единиц не найдено."));
    this.step(1);
  }

  #showPage(page, lines, item, units) {
    this.page = page;
    this.#highlight(item);
    fill(
      $("#card"),
      h("h2", `Строки с. ${page}, которых нет ни в одной единице`),
      h("p.small", "Титульный лист, оглавление и состав рабочей группы пропускаются намеренно."),
      h(
        "div.text",
        lines.map((line) => h("p", line)),
      ),
      h("button", { onclick: () => this.hooks.addText(page, lines.join(" "), Infinity) }, "Добавить как единицу"),
    );
    this.source.show([page], null, units);
  }

  /** Shows the verdict and the next unit at once, and saves meanwhile. */
  judge(state, reviewer, note) {
    const { row } = this;
    const { id } = row.unit;
    row.state = state;
    paint(row);
    this.#pinned.add(id);
    const at = this.queue.indexOf(row);
    const earlier = this.queue.slice(0, at).filter((each) => each.state !== "needs_work");
    this.#show([...this.queue.slice(at + 1), ...earlier].find(waits));
    inTurn(async () => {
      try {
        const { undo, ...saved } = await post(`units/${id}/verdict`, {
          version: row.version,
          replacing: row.review,
          state,
          reviewer,
          note,
        });
        Object.assign(row, saved);
        this.#undo.push({ undo, id, what: STATES[state].toLowerCase() });
        this.hooks.shown();
      } catch (error) {
        toast(`Решение по ${id} не сохранено. ${error.message}`, true);
        row.state = "unreviewed";
        paint(row);
        if (!this.closed && !$("#card form")) await this.load(id).catch(() => this.go(id));
      }
    });
  }

  /** An edit of a unit. When it is refused, the form that asked for it stays as it is. */
  change(action, body, row = this.row) {
    return inTurn(async () => {
      const { id } = row.unit;
      const neighbour = this.queue[this.queue.indexOf(row) + 1]?.unit.id;
      const { undo, ids } = await post(`units/${id}/${action}`, { version: row.version, ...body }).catch((error) => {
        this.#outdated ||= error.stale;
        throw error;
      });
      if (undo) this.#undo.push({ undo, id, what: "правка" });
      if (filters().show === "uncovered") $("#filters").elements.show.value = "waiting";
      ids.forEach((each) => this.#pinned.add(each));
      await this.load(ids[0] ?? neighbour);
    });
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  undo() {
    return inTurn(async () => {
      const last = this.#undo.pop();
      if (!last) return toast("Отменять нечего.");
      await post(`undo/${last.undo}`).then(
        () => toast(`Отменено: ${last.what}.`),
        (error) => toast(error.message, true),
      );
      await this.load(last.id);
    });
  }
}

// Search. Pagefind finds records (see records.py); this picks the units within them that hold the query's words.
{
  const form = document.getElementById("k-search");
  const found = document.getElementById("k-found");
  const part = (selector) => found.querySelector(selector);
  const RECORDS_AT_A_TIME = 10;
  const RECORDS_TRIED = 3;
  const DOSE_ROWS = 4;
  const EXCERPT_WORDS = 44;
  const WORDS_BEFORE_NUMBER = 4;
  const WORDS_AFTER_NUMBER = 9;
  const NUMBER =
    /[\d½¼]|^(одн(а|у|ой|ого)|один|дв(а|е|ух|ажды)|тр(и|[её]х|ижды)|четыр(е|[её]х)|полтор.|половин.)$|^(пят|шест|сем|вос[еь]м|девят|десят|.+дцат)[ьи]$/i;
  const NEGATION = /^\P{L}*(не|нет|нельзя|противопоказан\p{L}*)\P{L}*$/iu;
  // They stand in nearly every record, and each word of a query costs a download.
  const SMALL_WORDS = new Set("а в во для до и из или к как ли на о об от по при с со у что чем".split(" "));
  const entries = new Map(catalogue.map((entry) => [entry.name, entry]));
  const indexSizes = JSON.parse(form?.dataset.indexes ?? "{}");
  let engine,
    latest = 0,
    showMore;

  async function startPagefind() {
    const [first, ...others] = Object.keys(indexSizes);
    const folder = (index) => new URL(`${index}/`, siteRoot).href;
    const options = (index) => ({ mergeFilter: { index }, ranking: { termSimilarity: 0.3, pageLength: 0.6 } });
    const pagefind = await import(`${folder(first)}pagefind.js`);
    await pagefind.options({ basePath: folder(first), noWorker: true, ...options(first) });
    await Promise.all(others.map((other) => pagefind.mergeIndex(folder(other), options(other))));
    return pagefind;
  }

  function termsOf(query) {
    const words = queryWords(query);
    const telling = words.filter((word) => !SMALL_WORDS.has(word));
    return (telling.length ? telling : words)
      .flatMap((word) => (/^[а-я]{4,}-[а-я-]{4,}$/.test(word) ? word.split("-") : word))
      .map(stem);
  }

  function termsIn(word, terms) {
    const plain = (text) =>
      folded(text)
        .replaceAll("й", "и")
        .replace(/[^\p{L}\d]/gu, "");
    const pieces = [word, ...word.split(/[^\p{L}\d]+/u)].map(plain);
    // Pagefind's own stemmer may take a few more letters off a long word.
    const root = (term) => (/\d/.test(term) ? term : term.slice(0, Math.max(4, Math.ceil(term.length * 0.7))));
    return terms.filter((term) => pieces.some((piece) => piece.startsWith(root(plain(term)))));
  }

  function unitsOf(record, terms) {
    const words = record.content.split(/\s+/);
    const units = [];
    const context = { title: [], path: [], trail: "" };
    record.anchors.forEach(({ id, location }, place) => {
      const own = words.slice(location, record.anchors[place + 1]?.location);
      const hits = new Map(
        record.locations
          .map((at) => [at - location, termsIn(own[at - location] ?? "", terms)])
          .filter(([, held]) => held.length),
      );
      const held = [...hits.values()].flat();
      if (id === "title" || id === "path") context[id] = held;
      if (id === "path") context.trail = own.join(" ").replace(/\.$/, "");
      else if (id === "also") units.at(-1).held.push(...held);
      else if (id !== "title") units.push({ id, record, words: own, hits, held, ...context });
    });
    // For a word that it does not have, Pagefind offers any word that this one starts with, however short.
    if (new Set(units.flatMap((unit) => [...unit.held, ...unit.path, ...unit.title])).size < terms.length) return [];
    for (const unit of units) {
      unit.covered = new Set([...unit.held, ...unit.path, ...unit.title]).size;
      unit.own = new Set([...unit.held, ...unit.path]).size;
      unit.early = termsFrom(unit, 0);
    }
    units.sort((a, b) => b.covered - a.covered || b.own - a.own || b.early - a.early);
    const whole = units.filter((unit) => unit.covered === terms.length && unit.own && unit.own === units[0].own);
    return whole.length ? whole : units.slice(0, 1);
  }

  function termsFrom({ hits }, start) {
    return new Set([...hits].filter(([at]) => at >= start && at < start + EXCERPT_WORDS).flatMap(([, held]) => held))
      .size;
  }

  // «тыс. ЕД» and «таб. в сутки» end nothing.
  function opensPart(words, at, stops) {
    const before = words[at - 1];
    return (
      stops.includes(before.at(-1)) && !/(тыс|млн)\.$/.test(before) && /^#?\p{Lu}(\p{Ll}{2}|$)/u.test(words[at])
    );
  }

  // No list could hold every unit and qualifier («мг на кг массы тела в сутки»), so a cut keeps its distance instead.
  function mayCut(words, at) {
    if (at <= 0 || at >= words.length || opensPart(words, at, ".!?;")) return true;
    if (/[\p{L}\d).];$/u.test(words[at - 1]) && /^[\d#•]/.test(words[at])) return true; // a table's next row
    const near = words.slice(Math.max(0, at - WORDS_AFTER_NUMBER), at + WORDS_BEFORE_NUMBER);
    return !near.some((word) => NUMBER.test(word) || NEGATION.test(word));
  }

  function widened(words, start, end) {
    while (!mayCut(words, start)) start--;
    while (!mayCut(words, end)) end++;
    return [start, Math.min(end, words.length)];
  }

  // The stretch from `start` on, and every «не» of the sentences that it cuts.
  function stretches(words, start) {
    const main = widened(words, start, start + EXCERPT_WORDS);
    let [first, last] = main;
    while (first > 0 && !opensPart(words, first, ".!?")) first--;
    while (last < words.length && !opensPart(words, last, ".!?")) last++;
    const negations = [...words.keys()].slice(first, last).filter((at) => NEGATION.test(words[at]));
    return [main, ...negations.map((at) => widened(words, at, at + 1))];
  }

  function excerpt(unit) {
    const { words, hits } = unit;
    const starts = [0, ...[...hits.keys()].map((at) => Math.max(0, at - 10))];
    const start = starts.reduce((best, next) => (termsFrom(unit, next) > termsFrom(unit, best) ? next : best));
    const shown = stretches(words, start);
    const isShown = (at) => shown.some(([from, to]) => from <= at && at < to);
    const parts = words.flatMap((word, at) => {
      if (isShown(at)) return [hits.has(at) ? element("mark", "", word) : word, " "];
      return at === 0 || isShown(at - 1) ? "… " : [];
    });
    return element("p", "", ...parts);
  }

  function hitOf(unit) {
    const { doc, type = [], uur = [] } = unit.record.filters;
    const entry = entries.get(doc[0]);
    const title = entry.title.replace(/^(.{70}\S*)\s.{10,}/, "$1…");
    const link = element("a", "", title, element("span", "", unit.trail));
    link.href = new URL(unit.id.replace(/^!/, ""), siteRoot);
    const facts = [...type, ...uur.map((level) => `УУР ${level}`), ...entry.origin].map((fact) =>
      element("span", "", fact),
    );
    if (unit.id.startsWith("!")) facts.unshift(element("span", "k-not", "Не рекомендуется"));
    return element("li", "", link, excerpt(unit), element("small", "", ...facts));
  }

  // The best unit of every record comes before the second best of any, so that one section cannot fill the page.
  async function bestUnits(results, terms) {
    const records = await Promise.all(results.map((result) => result.data()));
    const ranked = (record) => unitsOf(record, terms).map((unit, place) => ({ ...unit, round: Math.min(place, 2) }));
    return records.flatMap(ranked).sort((a, b) => b.covered - a.covered || a.round - b.round || b.early - a.early);
  }

  async function recordsWith(terms, filters) {
    if (!Object.keys(indexSizes).length) return [];
    const pagefind = await (engine ??= startPagefind());
    // A filter that nothing passes gives the counts without the work of ranking.
    const counted = await Promise.all(terms.map((term) => pagefind.search(term, { filters: { index: "none" } })));
    const ranked = Object.entries(indexSizes).map(async ([index, size]) => {
      const counts = counted.map(({ totalFilters }) => totalFilters.index?.[index]);
      if (!counts.every(Boolean)) return [];
      const { results } = await pagefind.search(terms.join(" "), { filters: { ...filters, index } });
      // Pagefind weighs words by their rarity within one index, which would favour the indexes that say least of them.
      const rarity = counts.reduce((sum, count) => sum + Math.log(1 + (size - count + 0.5) / (count + 0.5)), 0);
      const weight = (await areTrueMatches(results, terms)) ? 1 / rarity : 0;
      return results.map((result) => ({ ...result, score: result.score * weight }));
    });
    return (await Promise.all(ranked)).flat().sort((a, b) => b.score - a.score);
  }

  // An index that lacks a word offers records with a shorter one, which must not crowd out those of the others.
  async function areTrueMatches(results, terms) {
    for (const result of results.slice(0, RECORDS_TRIED)) if (unitsOf(await result.data(), terms).length) return true;
    return false;
  }

  // Whoever asks for a dose wants the table's row first, though it may say «доза» once or not at all.
  async function doseRows(terms, filters) {
    const others = terms.filter((term) => !term.startsWith("доз"));
    if (!form.elements.type || filters.type || !others.length || others.length === terms.length) return [];
    const records = await recordsWith(others, { ...filters, rows: "dose" });
    const units = await bestUnits(records.slice(0, DOSE_ROWS), others);
    return units.filter((unit) => unit.covered === others.length && unit.own).slice(0, DOSE_ROWS);
  }

  function showDocuments(query) {
    const about = query ? catalogue.filter((entry) => isAbout(entry, queryWords(query))).slice(0, 5) : [];
    const rows = about.map((entry) => Object.assign(entry.row.cloneNode(true), { hidden: false }));
    part("ul").replaceChildren(...rows);
  }

  async function search(ticket) {
    const { q, ...chosen } = Object.fromEntries(new FormData(form));
    const filters = Object.fromEntries(Object.entries(chosen).filter(([, value]) => value));
    const isNarrowed = Object.keys(filters).length > 0;
    const terms = [...new Set(termsOf(q))];
    found.hidden = !terms.length;
    document.getElementById("k-catalogue").hidden = !found.hidden;
    if (found.hidden) return;
    showDocuments(isNarrowed ? "" : q);
    part("#k-everywhere").hidden = !isNarrowed;
    part("[role=status]").textContent = "Ищем…";
    const records = await recordsWith(terms, filters);
    const hits = new Map((await doseRows(terms, filters)).map((unit) => [unit.id, hitOf(unit)]));
    if (ticket !== latest) return;
    showMore = async () => {
      const units = await bestUnits(records.splice(0, RECORDS_AT_A_TIME), terms);
      for (const unit of units) if (!hits.has(unit.id)) hits.set(unit.id, hitOf(unit));
      if (ticket === latest) showHits([...hits.values()], records.length > 0);
    };
    await showMore();
  }

  function showHits(hits, hasMore) {
    part("ol").replaceChildren(...hits);
    part("#k-more").hidden = !(hasMore && hits.length);
    part("[role=status]").textContent = hits.length
      ? `Показано фрагментов: ${hits.length}.`
      : "В тексте ничего не найдено.";
  }

  function fail() {
    engine = undefined;
    part("ol").replaceChildren();
    part("[role=status]").textContent =
      "Поиск не загрузился. Обновите страницу; сайт должен быть открыт с сервера, а не из файла.";
  }

  if (form) {
    form.elements.doc?.append(
      ...catalogue.map((entry) => new Option([entry.title, ...entry.origin].join(" · "), entry.name)),
    );
    if (new URLSearchParams(location.search).has("doc") && !location.search.includes("q=")) form.elements.q.focus();
    keepInAddress(form, () => {
      const ticket = ++latest;
      setTimeout(() => ticket === latest && search(ticket).catch(fail), ticket > 1 ? 250 : 0);
    });
    form.addEventListener("submit", () => matchMedia("(pointer: coarse)").matches && form.elements.q.blur());
    onClick("#k-more", () => showMore().catch(fail));
    onClick("#k-everywhere", () => {
      for (const select of all("select", form)) select.value = "";
      form.dispatchEvent(new Event("input"));
    });
  }
}

// Explanations in place: badges, abbreviations and citations, on hover, tap or Enter.
{
  const EXPLAINED = "[data-tip], .k-document abbr, [data-refs]";
  const tip = element("div", "k-tip");
  tip.setAttribute("role", "status");
  tip.hidden = true;
  document.getElementById("k-content").append(tip);
  let owner, pinned, references, timer;

  async function linesFor(target) {
    const { tip: key, note, refs } = target.dataset;
    if (key) return [glossary[key], note].filter(Boolean);
    if (!refs) return [`${target.textContent} — ${target.dataset.meaning}`];
    references ??= fetch(target.href).then(async (page) =>
      new DOMParser().parseFromString(await page.text(), "text/html"),
    );
    const list = await references;
    return refs.split(",").map((number) => `${number}. ${list.getElementById(`ref-${number}`).textContent}`);
  }

  async function show(target) {
    owner = target;
    const lines = await linesFor(target);
    if (owner !== target) return;
    tip.replaceChildren(...lines.map((line) => element("p", "", line)));
    tip.hidden = false;
    const box = target.getBoundingClientRect();
    const fitsBelow = box.bottom + tip.offsetHeight + 12 < innerHeight;
    tip.style.top = `${fitsBelow ? box.bottom + 4 : Math.max(8, box.top - tip.offsetHeight - 4)}px`;
    tip.style.left = `${Math.max(8, Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth - 8))}px`;
    tip.tabIndex = tip.scrollHeight > tip.clientHeight ? 0 : -1;
  }

  function hide() {
    tip.hidden = true;
    owner = pinned = undefined;
  }

  document.addEventListener("click", (event) => {
    if (tip.contains(event.target) || event.ctrlKey || event.metaKey) return;
    const target = event.target.closest(EXPLAINED);
    clearTimeout(timer);
    if (target) event.preventDefault();
    if (!target || target === pinned) return hide();
    pinned = target;
    show(target).catch(() => location.assign(target.href));
  });
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "mouse" || pinned) return;
    const target = event.target.closest(EXPLAINED);
    clearTimeout(timer);
    if (!tip.contains(event.target)) timer = setTimeout(() => (target ? show(target).catch(hide) : hide()), 250);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") hide();
    if (event.key === "Enter" && event.target.matches("abbr")) event.target.click();
  });
  addEventListener("wheel", (event) => tip.contains(event.target) || hide(), { passive: true });
  addEventListener("touchmove", (event) => tip.contains(event.target) || hide(), { passive: true });

  // The browser's own tooltip would double ours. The keyboard stops at each abbreviation once on a page.
  const seen = new Set();
  for (const abbreviation of all(".k-document abbr")) {
    abbreviation.dataset.meaning = abbreviation.title;
    abbreviation.removeAttribute("title");
    if (!seen.has(abbreviation.textContent)) abbreviation.tabIndex = 0;
    seen.add(abbreviation.textContent);
  }
}

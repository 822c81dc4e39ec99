// Landing on a unit, even when it has moved to another page or has been replaced in a new edition.
{
  const successor = document.getElementById("k-successor");
  if (successor) location.replace(successor.href + location.hash);

  async function land() {
    const id = location.hash.slice(1);
    const lost = document.getElementById("k-lost");
    if (!id || !lost) return;
    const target = document.getElementById(id);
    lost.hidden = true;
    if (target) return show(target);
    const pages = await (await fetch("anchors.json")).json();
    const page = Object.keys(pages).find((name) => pages[name].includes(id));
    if (page) location.replace(`${page}#${id}`);
    else lost.hidden = false;
  }

  function show(target) {
    const unit = target.matches(".k-unit, .k-former") && target.closest(".k-unit");
    for (const other of all(".k-landed")) other.classList.remove("k-landed");
    document.querySelector(".k-trail")?.remove();
    if (!unit) return;
    unit.prepend(trailOf(unit));
    unit.classList.add("k-landed");
    for (const comment of all(".k-comment", unit)) comment.open = true;
    unit.scrollIntoView();
  }

  // A reader who lands mid-page has not passed the headings, nor a table's title.
  function trailOf(unit) {
    const title = document.querySelector(".k-document > .k-kicker a")?.textContent;
    const trail = [title, ...headingsAbove(unit).slice(title ? 1 : 0), unit.dataset.context]
      .filter(Boolean)
      .join(" › ");
    if (!unit.rows) return element("p", "k-trail", trail);
    return element(
      "tr",
      "k-trail",
      Object.assign(element("td", "", trail), { colSpan: unit.querySelector(".k-row-notes td").colSpan }),
    );
  }

  addEventListener("hashchange", land);
  land();
}

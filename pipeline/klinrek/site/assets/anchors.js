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
    if (!unit) return;
    unit.classList.add("k-landed");
    for (const comment of all(".k-comment", unit)) comment.open = true;
    unit.scrollIntoView();
  }

  addEventListener("hashchange", land);
  land();
}

// Narrowing the page of all recommendations, and the list of drugs.
{
  const form = document.getElementById("k-filters");
  const blocks = all("#k-filtered > *");
  const units = blocks.filter((block) => block.matches(".k-unit"));
  const levelOf = (block) => (/^H\d$/.test(block.tagName) ? Number(block.tagName[1]) : 0);

  function narrow() {
    const { text, ...chosen } = Object.fromEntries(new FormData(form));
    const stems = queryWords(text).map(stem);
    const above = [];
    for (const block of blocks) {
      block.hidden = true;
      if (levelOf(block)) {
        above.length = levelOf(block);
        above.push(block);
        continue;
      }
      const headings = above.filter(Boolean);
      const fits = Object.entries(chosen).every(
        ([name, value]) => !value || block.dataset[name].split("|").includes(value),
      );
      if (fits && holds([...headings, block], stems)) for (const shown of [...headings, block]) shown.hidden = false;
    }
    form.querySelector("output").textContent =
      `Показано ${units.filter((unit) => !unit.hidden).length} из ${units.length}`;
  }

  function holds(parts, stems) {
    if (!stems.length) return true;
    const texts = parts.flatMap((part) => (levelOf(part) ? part : all(".k-text p, .k-comment p", part)));
    const words = folded(texts.map((part) => part.textContent).join(" "));
    return stems.every((each) => words.includes(each));
  }

  if (form) keepInAddress(form, narrow);

  const drugs = document.getElementById("k-drug-filter");
  if (drugs)
    keepInAddress(drugs, () => {
      const typed = stem(folded(drugs.elements.drug.value.trim()));
      for (const row of all(".k-drugs li")) row.hidden = !folded(row.textContent).includes(typed);
      for (const letter of all(".k-letter")) letter.hidden = !letter.querySelector("li:not([hidden])");
      drugs.nextElementSibling.hidden = Boolean(typed);
    });
}

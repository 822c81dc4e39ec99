const filters = document.getElementById("filters");
const rows = [...document.querySelectorAll("[data-number]")];
const folded = (text) => text.toLowerCase().replaceAll("ё", "е");

function inRanges(number, typed) {
  return typed.split(",").some((range) => {
    const [first, last = first] = range.trim().split(/\s*[-–:]\s*/);
    return number >= Number(first) && number <= Number(last || Infinity);
  });
}

function applyFilters() {
  const { words, range, ...chosen } = Object.fromEntries(new FormData(filters));
  for (const row of rows) {
    row.hidden = !(
      folded(row.dataset.text).includes(folded(words.trim())) &&
      inRanges(Number(row.dataset.number), range.replace(/,\s*$/, "")) &&
      Object.entries(chosen).every(([name, value]) => !value || row.dataset[name] === value)
    );
  }
  document.getElementById("shown").value = `Показано ${rows.filter((row) => !row.hidden).length} из ${rows.length}`;
}

filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", applyFilters);

// The list of documents on the home page.
const catalogue = all("#k-catalogue li").map((row) => ({
  row,
  name: row.dataset.doc,
  title: row.querySelector("a").textContent,
  origin: all(".k-origin", row).map((fact) => fact.textContent),
  words: folded(row.querySelector("a").textContent).split(/[^\p{L}\d]+/u),
  codes: (row.dataset.codes ?? "").toLowerCase().split(" ").filter(Boolean),
}));

const latin = (letter) => "abcehkmoptx"["авсенкмортх".indexOf(letter)] ?? letter;

// Codes are often typed with a Cyrillic letter, a space or a comma.
function queryWords(query) {
  return folded(query)
    .replace(/(^|\s)([a-z]) (?=\d\d(?!\d))/g, "$1$2")
    .replace(/(^|\s)(\p{L})(\d\d)[.,](?=\d)/gu, (_, space, letter, digits) => `${space}${latin(letter)}${digits}.`)
    .split(/[^\p{L}\d.,-]+/u)
    .map((word) => word.replace(/^[.,-]+|[.,-]+$/g, ""))
    .filter(Boolean);
}

function isAbout(entry, words) {
  return words.every((word) => {
    const code = word.replace(/^[авсенкмортх](?=\d)/, latin);
    const hasCode = /^[a-z]\d/.test(code) && entry.codes.some((own) => own.startsWith(code) || code.startsWith(own));
    return hasCode || word.split("-").every((part) => entry.words.some((own) => own.startsWith(stem(part))));
  });
}

{
  const form = document.querySelector("#k-catalogue form");
  const firstCode = (entry) => entry.codes[0] ?? "я";
  if (form)
    keepInAddress(form, () => {
      const { title, age, order } = Object.fromEntries(new FormData(form));
      const sorted = order ? [...catalogue].sort((a, b) => firstCode(a).localeCompare(firstCode(b), "en")) : catalogue;
      const words = queryWords(title);
      for (const entry of sorted) {
        entry.row.hidden = !(isAbout(entry, words) && entry.row.dataset.age.includes(age));
        entry.row.parentNode.append(entry.row);
      }
      const shown = catalogue.filter((entry) => !entry.row.hidden).length;
      document.querySelector("#k-catalogue [role=status]").textContent =
        title || age ? `Подходит ${shown} из ${catalogue.length}` : "";
    });
}

// What every page needs. The scripts are joined into one file, so the names at the top level here serve them all.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const folded = (text) => text.toLowerCase().replaceAll("ё", "е");
const textOf = (node) => node.textContent.replace(/\s+/g, " ").trim();
const siteRoot = new URL(document.getElementById("k-content").dataset.root, location.href);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const target = event.target.closest(selector);
    if (target) handle(target, event);
  });
}

// Who a unit is about may be said only in a heading above it.
function headingsAbove(unit) {
  const trail = [];
  for (const heading of all(".k-document :is(h1[id], h2, h3, h4, h5, h6)")) {
    if (!(heading.compareDocumentPosition(unit) & Node.DOCUMENT_POSITION_FOLLOWING)) break;
    trail.length = Number(heading.tagName[1]);
    trail.push(textOf(heading));
  }
  return trail.filter(Boolean);
}

// A word without its ending, so that any of its forms starts with it. «Желудок» and «желудка» lose the к as well.
function stem(word) {
  if (!/^[а-я-]{4,}$/.test(word)) return word;
  const endings =
    /(?:(?:ть|те|[еиуюя]т)с[яь]|иями|ями|ами|ого|его|ому|ему|ыми|ими|и?[ая][хм]|и?[ое][вмй]|[ыи][хмй]|[аеиоуыьэюя]{1,2})$/;
  const cut = word.slice(0, 3) + word.slice(3).replace(endings, "");
  return cut.replace(/^(.{4,}[^аеиоуыэюя])[ое]?[кц]$/, "$1");
}

// A form's state lives in the address, so that it survives Back and can be sent to a colleague.
function keepInAddress(form, update) {
  const fields = all("[name]", form);
  const given = new URLSearchParams(location.search);
  for (const field of fields) {
    const value = given.get(field.name);
    if (value && (!field.options || [...field.options].some((option) => option.value === value))) field.value = value;
  }
  const changed = () => {
    const address = new URL(location.href);
    for (const { name, value } of fields)
      value ? address.searchParams.set(name, value) : address.searchParams.delete(name);
    history.replaceState(null, "", address);
    update();
  };
  form.addEventListener("input", changed);
  form.addEventListener("reset", () => setTimeout(changed));
  form.addEventListener("submit", (event) => event.preventDefault());
  update();
}

{
  const drawer = document.getElementById("__drawer");
  const button = document.querySelector(".k-menu-button");
  const showMenu = (open) => {
    drawer.checked = open;
    button.setAttribute("aria-expanded", open);
  };
  button.addEventListener("click", () => showMenu(!drawer.checked));
  drawer.addEventListener("change", () => showMenu(drawer.checked));
  onClick(".k-menu a", () => showMenu(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && showMenu(false));

  const current = document.querySelector(".k-menu [aria-current]");
  addEventListener(
    "load",
    () => current && (current.closest(".md-sidebar__scrollwrap").scrollTop = current.offsetTop - innerHeight / 2),
  );

  for (const notice of all("[data-revise-by]"))
    notice.hidden = new Date().getFullYear() <= Number(notice.dataset.reviseBy);

  onClick("[data-print]", () => print());
  onClick("[data-unfold]", (toggle) => {
    const open = toggle.getAttribute("aria-pressed") !== "true";
    toggle.setAttribute("aria-pressed", open);
    for (const comment of all(".k-comment")) comment.open = open;
  });

  let closedBeforePrint = [];
  addEventListener("beforeprint", () => {
    closedBeforePrint = all(".k-comment:not([open])");
    for (const comment of closedBeforePrint) comment.open = true;
    for (const picture of all("img[loading]")) picture.loading = "eager";
  });
  addEventListener("afterprint", () => closedBeforePrint.forEach((comment) => (comment.open = false)));
}

// Building the page. Text only ever becomes text nodes, so nothing in a unit can act as markup.

export const $ = (selector) => document.querySelector(selector);

/** h("button.primary", {onclick}, "text"); children that are null, false or "" are skipped. */
export function h(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.className = classes.filter(Boolean).join(" ");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  fill(element, children);
  return Object.assign(element, properties);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export const options = (labels) => Object.entries(labels).map(([value, text]) => h("option", { value }, text));
export const select = (name, labels, value) => h("select", { name, value: value ?? "" }, options(labels));
export const labelled = (text, control) => h("label", h("span", text), control);
export const input = (text, name, value = "", more = {}) => labelled(text, h("input", { name, value, ...more }));
export const area = (text, name, value = "", more = {}) => labelled(text, h("textarea", { name, value, ...more }));

let toastTimer;
export function toast(text, failed = false) {
  Object.assign($("#toast"), { textContent: text, hidden: false, className: failed ? "failed" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), failed ? 12000 : 3000);
}

/** A form that stays open, with what was typed, until `save` succeeds. */
export function form(title, fields, button, save, close) {
  const error = h("p.error", { role: "alert" });
  const submit = h("button.primary", button);
  const cancel = h("button", { type: "button", onclick: close }, "Отмена");
  const element = h("form.sheet", h("h2", title), fields, h("footer", error, submit, cancel));
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    try {
      await save(Object.fromEntries(new FormData(element)), element);
      close();
    } catch (failure) {
      error.textContent = failure.message;
    }
    submit.disabled = false;
  };
  element.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
  };
  return element;
}

export function dialog(title, fields, button, save) {
  const box = h("dialog", { onclose: () => box.remove() });
  box.append(form(title, fields, button, save, () => box.close()));
  document.body.append(box);
  box.showModal();
  return box;
}

// Talking to the server. Saves go one after another, while the editor is already reading the next unit.

import { $ } from "./dom.js";

export async function get(path, request) {
  const response = await fetch(`/api/${path}`, request).catch(() => {
    throw new Error("Нет связи с klinrek review serve. Ничего не сохранено.");
  });
  const data = await response.json().catch(() => ({}));
  if (response.ok) return data;
  throw Object.assign(new Error(data.error ?? `Ошибка сервера ${response.status}`), { stale: response.status === 409 });
}

export const post = (path, body = {}) =>
  get(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

let last = Promise.resolve();
let waiting = 0;

export function inTurn(work) {
  const count = (step) => ($("#saving").textContent = (waiting += step) ? "Сохранение…" : "");
  count(1);
  const done = last.then(work).finally(() => count(-1));
  last = done.catch(() => {});
  return done;
}

addEventListener("beforeunload", (event) => {
  if (waiting || $("#card form")) event.preventDefault();
});

// Items as the server draws them, and what its checks find in them. Each is asked for once.

import { call, post } from "../api.js";
import { $, $$, fragment } from "./dom.js";

const drawings = new WeakMap();
const checks = new WeakMap();
let queue = Promise.resolve();

// For each item, its parts `.seen` and `.facts`.
export async function draw(items) {
  const missing = items.filter((item) => !drawings.has(item));
  if (missing.length) {
    const drawn = await post("/make/cards", { items: missing });
    missing.forEach((item, place) => drawings.set(item, drawn[place]));
  }
  return items.map((item) => fragment(drawings.get(item)));
}

// Each item as the student sees it, with no controls.
export async function previews(items) {
  return (await draw(items)).map((parts) => {
    for (const button of $$("button", parts)) button.remove();
    return $(".seen", parts);
  });
}

// Take the item out of an answer of the editor, which has checked it already.
export function checked({ item, findings }) {
  checks.set(item, Promise.resolve(findings));
  return item;
}

// Checks go one at a time, so that an edit never waits behind many.
export function findingsOf({ item, terms }) {
  if (!checks.has(item)) {
    const check = () => call("POST", "/editor/edit", { item, terms, remember: false });
    queue = queue.then(check).then(
      ({ findings }) => findings,
      (error) => [{ severity: "doubt", message: `It could not be checked. ${error.message}` }],
    );
    checks.set(item, queue);
  }
  return checks.get(item);
}

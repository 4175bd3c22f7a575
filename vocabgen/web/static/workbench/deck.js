// The cards of the items under review, kept in step with the work.

import { draw, findingsOf } from "./cards.js";
import { $, $$, element } from "./dom.js";
import { say } from "./messages.js";

const STATUSES = { draft: "Draft", approved: "Approved", rejected: "Rejected" };

const deck = $("#deck");
const numbered = Boolean(deck.closest("#reviewing"));
const cards = new Map();
const entryOf = new WeakMap();

// An item is checked as it nears the screen, so a long list costs nothing until it is read.
const nearing = new IntersectionObserver(
  (changes) => changes.filter((each) => each.isIntersecting).forEach((each) => check(each.target)),
  { rootMargin: "100% 0px" },
);

export const currentId = () => $(".current", deck)?.dataset.id;

export function select(id, { focus = true } = {}) {
  const card = cards.get(id);
  if (!card) return;
  $(".current", deck)?.classList.remove("current");
  card.classList.add("current");
  if (!focus) return;
  if (!card.contains(document.activeElement)) card.focus({ preventScroll: true });
  card.scrollIntoView({ block: card.offsetHeight > innerHeight * 0.8 ? "start" : "nearest" });
}

export async function show(entries) {
  const ids = new Set(entries.map((entry) => entry.item.id));
  for (const [id, card] of cards) {
    if (!ids.has(id)) {
      card.remove();
      cards.delete(id);
    }
  }
  const stale = [];
  let number = 0;
  entries.forEach((entry, place) => {
    const card = cardFor(entry.item.id);
    if (deck.children[place] !== card) deck.insertBefore(card, deck.children[place] ?? null);
    if (entryOf.get(card)?.item !== entry.item) stale.push([card, entry.item]);
    entryOf.set(card, entry);
    label(card, entry, entry.status !== "rejected" && numbered ? `Question ${++number}` : STATUSES[entry.status]);
  });
  if (!currentId()) select(entries[0]?.item.id, { focus: false });
  await fill(stale).catch((error) => say(error.message, "error"));
}

function cardFor(id) {
  if (!cards.has(id)) {
    const card = $("#card").content.firstElementChild.cloneNode(true);
    card.dataset.id = id;
    card.addEventListener("focusin", () => select(id, { focus: false }));
    cards.set(id, card);
  }
  return cards.get(id);
}

function label(card, { item, status }, heading) {
  Object.assign(card.dataset, { status, kind: item.kind });
  $("h2", card).textContent = card.ariaLabel = heading;
  $("[data-do=approve]", card).ariaPressed = status === "approved";
  $("[data-do=reject]", card).ariaPressed = status === "rejected";
}

async function fill(stale) {
  const drawn = await draw(stale.map(([, item]) => item));
  stale.forEach(([card, item], place) => {
    if (entryOf.get(card).item !== item) return;
    const focused = card.contains(document.activeElement);
    for (const part of [".seen", ".facts"]) $(part, card).replaceWith($(part, drawn[place]));
    if (focused && !card.contains(document.activeElement)) card.focus({ preventScroll: true });
    $(".findings", card).replaceChildren(element("li", { className: "waiting" }, "Checking…"));
    nearing.unobserve(card);
    nearing.observe(card);
  });
}

async function check(card) {
  nearing.unobserve(card);
  const entry = entryOf.get(card);
  const findings = await findingsOf(entry);
  if (entryOf.get(card).item !== entry.item) return;
  const lines = findings.map(({ severity, message }) =>
    element("li", { className: severity }, element("b", {}, severity === "fault" ? "Fault: " : "Look: "), message),
  );
  const sound = element("li", { className: "sound" }, "The checks found nothing.");
  $(".findings", card).replaceChildren(...(lines.length ? lines : [sound]));
  const flagged = findings.flatMap((each) => each.options ?? []);
  $$(".choices li", card).forEach((option, place) => option.classList.toggle("flagged", flagged.includes(place)));
}

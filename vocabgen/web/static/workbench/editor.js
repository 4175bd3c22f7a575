// The editor's commands, by mouse and by keyboard. They serve a review and a saved item alike.

import { currentId, select, show } from "./deck.js";
import { $ } from "./dom.js";
import { attempt, say } from "./messages.js";
import { pickPassage, pickSense, swap } from "./picking.js";
import { edit } from "./wording.js";

const KEYS = { j: "next", k: "previous", J: "down", K: "up", a: "approve", r: "reject", e: "edit", m: "sense", p: "passage" };
const OF_VOCABULARY = ["swap", "sense", "passage"];

export function startEditor(work, saveButton) {
  const undo = () => work.undo().catch((error) => say(error.message, "error"));

  function judge({ item, status }, verdict) {
    work.changeEntry(`the verdict on ${item.target ?? "a question"}`, item.id, { status: status === verdict ? "draft" : verdict });
  }

  function move(place, by) {
    const entries = [...work.state.entries];
    if (!entries[place + by]) return;
    entries.splice(place + by, 0, ...entries.splice(place, 1));
    work.change("the move", { entries }, { id: entries[place + by].item.id });
  }

  function run(command, control, option) {
    const { entries } = work.state;
    const place = entries.findIndex((each) => each.item.id === currentId());
    const entry = entries[place];
    if (!entry || (OF_VOCABULARY.includes(command) && entry.item.kind !== "vocabulary")) return;
    const commands = {
      next: () => select(entries[place + 1]?.item.id),
      previous: () => select(entries[place - 1]?.item.id),
      up: () => move(place, -1),
      down: () => move(place, 1),
      approve: () => judge(entry, "approved"),
      reject: () => judge(entry, "rejected"),
      edit: () => edit(work, entry),
      swap: () => option < entry.item.options.length && swap(work, entry, option),
      sense: () => attempt(control, () => pickSense(work, entry)),
      passage: () => attempt(control, () => pickPassage(work, entry)),
    };
    commands[command]();
  }

  $("#deck").addEventListener("click", ({ target }) => {
    const button = target.closest("[data-do], [data-swap]");
    if (!button) return;
    select(button.closest(".item").dataset.id, { focus: false });
    run(button.dataset.do ?? "swap", button, Number(button.dataset.swap));
  });

  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, textarea, select");
    if (typing || $("dialog[open]") || !$("#deck").offsetParent || event.altKey) return;
    // Shift decides the case, so that Caps Lock changes nothing.
    const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    const modified = event.ctrlKey || event.metaKey;
    if (key === (modified ? "z" : "u")) undo();
    else if (modified) return;
    else if (key === "s") saveButton.click();
    else if (/^[1-9]$/.test(key)) run("swap", null, key - 1);
    else if (KEYS[key]) {
      run(KEYS[key], $(`.current [data-do=${KEYS[key]}]`));
      // A verdict goes on to the next item, but taking one back does not.
      if ("ar".includes(key) && !$(".current[data-status=draft]")) run("next");
    } else return;
    event.preventDefault();
  });

  $("#undo").addEventListener("click", undo);

  function update(id) {
    $("#undo").disabled = !work.canUndo;
    show(work.state?.entries ?? []);
    select(id);
  }
  work.watch(update);
  update();
}

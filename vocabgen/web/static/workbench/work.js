// Unsaved work: a state that is replaced and never changed, so that each step can be undone.

import { call } from "../api.js";
import { forget, keep, recall } from "./memory.js";
import { say } from "./messages.js";

export class Work {
  #steps = [];
  #watchers = [];

  constructor(name) {
    this.name = name;
    this.state = recall(name);
  }

  get canUndo() {
    return this.#steps.length > 0;
  }

  watch(watcher) {
    this.#watchers.push(watcher);
  }

  // `id` is the item that the step concerns, and `remembered` the corrections that it made.
  change(label, fields, { id, remembered = [] } = {}) {
    if (this.state) this.#steps.push({ label, id, remembered, before: this.state });
    this.#set({ ...this.state, ...fields }, id);
  }

  changeEntry(label, id, fields, remembered) {
    const entries = this.state.entries.map((each) => (each.item.id === id ? { ...each, ...fields } : each));
    this.change(label, { entries }, { id, remembered });
  }

  async undo() {
    const step = this.#steps.pop();
    if (!step) return say("There is nothing to undo.");
    this.#set(step.before, step.id);
    if (step.remembered.length) await call("POST", "/corrections/forget", { ids: step.remembered });
    say(`Undone: ${step.label}.`);
  }

  // Start again from a state, or from none.
  reset(state = null) {
    this.#steps = [];
    this.#set(state);
  }

  #set(state, id) {
    this.state = state;
    if (state) keep(this.name, state);
    else forget(this.name);
    for (const watcher of this.#watchers) watcher(id);
  }
}

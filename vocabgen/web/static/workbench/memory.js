// What this tab keeps through a reload or the back button. Other tabs have their own.

import { say } from "./messages.js";

export const recall = (name) => JSON.parse(sessionStorage.getItem(name));

export const forget = (name) => sessionStorage.removeItem(name);

export function keep(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    forget(name);
    say("This is too much for the browser to keep. Save it before you leave the page.", "error");
  }
}

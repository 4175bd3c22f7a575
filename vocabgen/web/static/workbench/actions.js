// What the list pages share: buttons that make one call of the API, fresh lists, and local times.

import { call } from "../api.js";
import { $$ } from "./dom.js";
import { leave, onClick } from "./messages.js";

for (const button of $$("[data-call]")) {
  const { call: route, body, confirm: question, done, then } = button.dataset;
  onClick(button, async () => {
    if (question && !confirm(question)) return;
    const [method, path] = route.split(" ");
    await call(method, path, body && JSON.parse(body));
    leave(done, then);
  });
}

// The back button would show a list as it was before the change that the teacher went off to make.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0].type === "back_forward") location.reload();
});

for (const time of $$("time[data-seconds]")) {
  const moment = new Date(1000 * time.dataset.seconds);
  time.dateTime = moment.toISOString();
  time.textContent = moment.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

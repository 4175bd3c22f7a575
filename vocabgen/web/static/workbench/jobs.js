// Follow the jobs' progress, and take what they have made.

import { call } from "../api.js";
import "./actions.js";
import { $, $$, counted } from "./dom.js";
import { exportFrom, stored } from "./export.js";
import { keep, recall } from "./memory.js";
import { leave, onClick } from "./messages.js";

const REFRESH_MS = 1500;

async function refresh() {
  const [jobs, workers] = await Promise.all([call("GET", "/jobs"), call("GET", "/workers")]);
  $("#no-worker").hidden = !workers.absent;
  for (const card of $$(".job")) {
    const job = jobs.find(({ id }) => id === card.dataset.id);
    if (job?.state !== card.dataset.state && !$("dialog[open], [aria-busy]")) return location.reload();
    if (!job) continue;
    $("progress", card).value = job.progress;
    $(".made", card).textContent = job.items.toLocaleString("en");
    for (const button of $$("[data-take]", card)) button.disabled = !job.items;
  }
}

async function follow() {
  // While the server is away, the last figures stay.
  if (!document.hidden) await refresh().catch(() => {});
  setTimeout(follow, REFRESH_MS);
}

for (const card of $$(".job")) {
  const path = `/jobs/${card.dataset.id}`;
  onClick($("[data-take=export]", card), () => exportFrom(stored(path)));
  onClick($("[data-take=save]", card), async () => {
    const added = await call("POST", `${path}/save`);
    const held = added.same.length + added.differing.length;
    leave(`Saved ${counted(added.new.length, "draft")}.${held ? ` The bank already had ${held}.` : ""}`, "/bank");
  });
}

if ($("#remedy")) {
  onClick($("#remedy"), async () => {
    if (recall("review")?.entries.length && !confirm("Put aside the questions that you have not saved? They will be lost.")) return;
    keep("review", await call("GET", `/jobs/${$("#remedy").dataset.id}/unmade`));
    location.assign("/#review");
  });
}

if ($("[data-state=running]")) setTimeout(follow, REFRESH_MS);

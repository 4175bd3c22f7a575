// The first page: the form, and at #review the items that it made.

import { post } from "../api.js";
import { draw } from "./cards.js";
import { $ } from "./dom.js";
import { form, pointAt, typed } from "./form.js";
import { attempt, leave, say } from "./messages.js";
import { work } from "./review.js";
import { stopTinting } from "./text.js";
import { asDrafts } from "./unmade.js";

function showView() {
  const reviewing = location.hash === "#review" && Boolean(work.state);
  const turned = $("#making").hidden !== reviewing;
  $("#making").hidden = reviewing;
  $("#reviewing").hidden = !reviewing;
  $("#resume").hidden = !work.state?.entries.length;
  document.title = `${reviewing ? "Your questions" : "Make questions"} · vocabgen`;
  if (turned) {
    scrollTo(0, 0);
    $(reviewing ? "#review-title" : "#making-title").focus({ preventScroll: true });
  }
}

async function make() {
  pointAt(null);
  stopTinting();
  const { job, ...made } = await post("/make", typed()).catch((error) => {
    pointAt(error.field);
    throw error;
  });
  if (job) return leave("That is a large request, so it is being made in the background.", "/jobs");
  await draw(made.entries.map(({ item }) => item));
  if (work.state?.entries.length) say("These replace your earlier questions. Undo brings those back.");
  work.change("making new questions", { ...made, entries: asDrafts(made.entries) });
  location.hash = "review";
  showView();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt($("#go"), make);
});
// The skip link's target is no view, and must not leave the review.
$(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  $("section:not([hidden]) h1").focus();
});
addEventListener("hashchange", showView);
addEventListener("pageshow", showView);
showView();

// One question at a time, the time spent on each, and a copy of the server's clock.

import { Outbox } from "./outbox.js";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

const paper = one("#paper");
const questions = all(".question");
const screens = all(".question, #review");
const numbers = all(".numbers button");
const confirm = one("#confirm");
const outbox = new Outbox(paper.dataset, hear);

let deadline = paper.dataset.left ? Date.now() + 1000 * paper.dataset.left : Infinity;
let current = 0;
let since = performance.now();
let visible = !document.hidden;
let ended = false;
let committed = false;
let leaving = false;

const chosen = (question) => question.querySelector(":checked");

// Add the time since the last count to the question on show, and queue it with any answer.
function note(option = null) {
  const question = questions[current];
  const spent = visible && !ended ? (performance.now() - since) / 1000 : 0;
  since = performance.now();
  if (!question || (!spent && option === null)) return;
  question.dataset.seconds = Number(question.dataset.seconds) + spent;
  outbox.add(Number(question.dataset.place), option, Number(question.dataset.seconds));
}

function go(place) {
  note();
  current = place;
  history.replaceState(place, "");
  draw();
  screens[place].querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function draw() {
  screens.forEach((screen, place) => (screen.hidden = place !== current));
  for (const options of all(".choices")) options.disabled = ended || committed;
  if (confirm) {
    confirm.disabled = ended || committed || !chosen(questions[0]);
    return;
  }
  numbers.forEach((button, place) => {
    if (place === current) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
    if (!questions[place]) return;
    const answered = button.classList.toggle("answered", Boolean(chosen(questions[place])));
    button.setAttribute("aria-label", `Question ${place + 1}, ${answered ? "" : "not "}answered`);
  });
  const blank = questions.filter((question) => !chosen(question)).length;
  one("#left-blank").textContent =
    (blank ? `Still unanswered: ${blank} of ${questions.length}.` : "You have answered every question.") +
    " After you finish, you cannot change your answers.";
  one("#back").disabled = current === 0;
  one("#next").hidden = current === questions.length;
  one("#finish").disabled = ended || committed;
}

function send() {
  if (outbox.unsentAnswers) one("#saving").textContent = "Saving…";
  outbox.send();
}

function hear({ problem, status, seconds_left: left }) {
  if (leaving) return;
  const unsent = outbox.unsentAnswers;
  if (!problem) {
    ended = status !== "working";
    deadline = left === null ? Infinity : Date.now() + 1000 * left;
    if (status === "finished" || (!unsent && (ended || (confirm && committed)))) {
      leaving = true;
      location.reload();
      return;
    }
  }
  let trouble = problem;
  if (problem === "offline") {
    trouble = ended || committed
      ? "No connection. Keep this page open: your answers will be sent when it is back."
      : "No connection. Carry on: your answers will be sent when it is back.";
  } else if (!problem && ended && !outbox.busy) {
    trouble = "The test ended before all your answers arrived. Keep this page open, and tell your teacher.";
  }
  say("#trouble", trouble ?? "");
  one("#trouble").hidden = !trouble;
  say("#saving", unsent ? `${unsent} not saved yet` : questions.some(chosen) && !confirm ? "Saved" : "");
  draw();
}

// Setting the same words again would make a screen reader repeat them.
function say(selector, words) {
  if (one(selector).textContent !== words) one(selector).textContent = words;
}

function tick() {
  if (deadline === Infinity) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const two = (count) => String(Math.floor(count)).padStart(2, "0");
  const hours = left >= 3600 ? `${Math.floor(left / 3600)}:` : "";
  say("#clock", `${hours}${two((left % 3600) / 60)}:${two(left % 60)}`);
  one("#clock").classList.toggle("short", left <= 60);
  if (left === 0 && !ended) {
    note();
    ended = true;
    draw();
    // The server decides: the teacher may have given more time.
    send();
  }
}

paper.addEventListener("change", ({ target }) => {
  if (!confirm) {
    note(Number(target.value));
    send();
  }
  draw();
});
document.addEventListener("visibilitychange", () => {
  if (leaving) return;
  note();
  visible = !document.hidden;
  send();
});
numbers.forEach((button, place) => button.addEventListener("click", () => go(place)));
one("#back")?.addEventListener("click", () => go(current - 1));
one("#next")?.addEventListener("click", () => go(current + 1));
one("#finish")?.addEventListener("click", () => {
  outbox.finish = committed = true;
  draw();
  send();
});
confirm?.addEventListener("click", () => {
  note(Number(chosen(questions[0]).value));
  committed = true;
  draw();
  send();
});

// What was still unsent when the page was last left.
for (const { place, option, seconds } of outbox.changes) {
  const question = one(`.question[data-place="${place}"]`);
  if (!question) continue;
  question.dataset.seconds = Math.max(question.dataset.seconds, seconds);
  if (option === null) continue;
  question.querySelectorAll("input")[option].checked = true;
  committed = Boolean(confirm);
}
const firstBlank = screens.findIndex((screen) => !chosen(screen));
current = screens[history.state] ? history.state : Math.max(0, firstBlank);
draw();
tick();
setInterval(tick, 250);
if (outbox.changes.length) send();

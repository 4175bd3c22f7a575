// The export panel. It says what a format cannot hold before the file is downloaded.

import { call, download } from "../api.js";
import { ask } from "./dialogs.js";
import { $, $$, counted, element, filled } from "./dom.js";
import { say } from "./messages.js";

const MOST_NUMBERED = 8;

// Items or a selection, which are sent with each call.
export const posted = (body) => ({
  losses: async (settings) => (await call("POST", "/export/losses", { ...body, ...settings })).losses,
  save: (settings) => download("POST", "/export", { ...body, ...settings }),
});

// A quiz or a job, which has routes of its own.
export function stored(path, fixed = {}) {
  const at = (route, settings) => `${path}/${route}?${new URLSearchParams({ ...fixed, ...settings })}`;
  return {
    losses: (settings) => call("GET", at("losses", settings)).then((answer) => answer.losses ?? answer),
    save: (settings) => download("GET", at("export", settings)),
  };
}

// With no `title`, only the format can be chosen. `ids` lets questions be named by number.
export function exportFrom({ losses, save, title, ids }) {
  const form = $("#export form");
  let latest;

  async function foresee() {
    const format = $("[name=format]:checked", form);
    $("#advice").textContent = format.dataset.advice;
    for (const setting of $$("[data-setting]", form)) {
      const formats = setting.dataset.setting;
      setting.hidden = !title || (formats && !formats.split(" ").includes(format.value));
      $("input, select", setting).disabled = setting.hidden;
    }
    const mine = (latest = losses(filled(form)));
    $("#losses").replaceChildren(element("p", { className: "notice plain" }, "Checking what this format can hold…"));
    const shown = await mine.then(
      (found) => account(found, ids),
      (error) => element("p", { className: "notice error" }, error.message),
    );
    if (mine !== latest) return;
    $("#losses").replaceChildren(shown);
    if (!shown.matches(".good")) shown.scrollIntoView({ block: "nearest" });
  }

  form.onchange = ({ target }) => target.name !== "title" && foresee();
  ask("export", {
    prepare(fields) {
      fields.title.value = title ?? "";
      foresee();
      return $("[name=format]:checked", form);
    },
    async submit() {
      await save(filled(form));
      say("The file is in your downloads.");
    },
  });
}

function account(losses, ids) {
  if (!losses.length) return element("p", { className: "notice good" }, "Every question fits this format.");
  const concerned = new Map(losses.map(({ message }) => [message, []]));
  for (const { message, item } of losses) if (item) concerned.get(message).push(item);
  const lines = [...concerned].map(([message, items]) => element("li", {}, which(items, ids), message));
  return element("div", { className: "notice" }, element("b", {}, "Before you download"), element("ul", {}, ...lines));
}

function which(items, ids) {
  if (!items.length) return "";
  if (items.length > 1 && items.length === ids?.length) return "Every question: ";
  if (!ids || items.length > MOST_NUMBERED) return `${counted(items.length, "question")}: `;
  return `Question${items.length > 1 ? "s" : ""} ${items.map((id) => ids.indexOf(id) + 1).join(", ")}: `;
}

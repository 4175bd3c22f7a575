// Open a dialog's form. If its work fails, it stays open with what was typed, and says why.

import { $, $$ } from "./dom.js";
import { onSubmit } from "./messages.js";

const CONTROLS = "input, textarea, select, button";

// `prepare` gets the form's fields, and may return where the focus goes. `submit` gets them too,
// and the button that was pressed.
export function ask(id, { prepare, submit }) {
  const dialog = $(`#${id}`);
  const form = $("form", dialog);
  form.reset();
  $(".trouble", form).hidden = true;
  if (submit) {
    onSubmit(form, async (button) => {
      const stays = await submit(form.elements, button);
      if (stays !== STAY) dialog.close();
    });
  }
  const first = prepare?.(form.elements, dialog);
  dialog.showModal();
  // Left alone, a browser would put the focus on the heading.
  (first instanceof HTMLElement ? first : $$(CONTROLS, form).find((each) => each.offsetParent)).focus();
}

export const STAY = Symbol("the dialog stays open");

for (const button of $$("dialog [data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

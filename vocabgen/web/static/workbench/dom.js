// Find and build elements, and read what was typed in them.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

// Children that are strings become text, never markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// Only for HTML that the server's templates rendered.
export function fragment(html) {
  return element("template", { innerHTML: html }).content;
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const tagsIn = (typed) => typed.split(",").map((tag) => tag.trim()).filter(Boolean);

// A form's fields that are not empty.
export const filled = (form) => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));

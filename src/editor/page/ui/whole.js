// Shows the whole text of a field that is too short for it, above the field, while it has the caret.

import { h, patch } from "./dom.js";
import { isTextField } from "./focus.js";

const box = document.body.appendChild(Object.assign(document.createElement("div"), { className: "whole mono" }));

function showWholeText() {
  const field = document.activeElement;
  if (!isTextField(field) || !field.closest("#right") || field.scrollWidth <= field.clientWidth) return patch(box, []);
  const [{ value }, start, end] = [field, field.selectionStart ?? 0, field.selectionEnd ?? 0];
  patch(box, [value.slice(0, start), h("mark", {}, value.slice(start, end)), value.slice(end)]);
  box.style.bottom = `${innerHeight - field.getBoundingClientRect().top + 4}px`;
}

for (const type of ["focusin", "focusout", "input", "selectionchange", "scroll"])
  addEventListener(type, () => requestAnimationFrame(showWholeText), { capture: true });

// What a player can say back to the coach: the value that a hint asks for, or a step to ask about.

import { h, label } from "./dom.js";

/**
 * A short field with its button.
 * @param {string} name the label of the field
 * @param {string} action the label of the button
 * @param {(text: string) => void} onSend
 */
export function replyForm(name, action, onSend) {
  const field = h("input", {
    "aria-label": label(name),
    placeholder: label(name),
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: 40,
  });
  const form = h("form", "say", field, h("button", "button", label(action)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) onSend(field.value);
    field.value = "";
  });
  // What is typed here is not for the board.
  form.addEventListener("keydown", (event) => event.stopPropagation());
  return form;
}

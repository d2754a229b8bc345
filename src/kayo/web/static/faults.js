// What is wrong with a field is said beside it.

export function clearFaults(form) {
  for (const note of form.querySelectorAll(".fault")) note.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

/** Returns the field, if the form has one of that name. */
export function showFault(form, name, text) {
  clearFaults(form);
  const field = form.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden])`);
  if (!field) return null;
  const note = Object.assign(document.createElement("span"), { className: "fault", textContent: text, role: "alert" });
  note.id = `fault-${field.id}`;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", note.id);
  (field.closest(".field") ?? form).append(note);
  return field;
}

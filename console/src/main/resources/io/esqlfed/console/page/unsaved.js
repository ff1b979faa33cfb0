// Asks before a form's changes are discarded.

export const hasUnsaved = (element = document) => element.querySelector('[data-unsaved]') !== null;

/** Returns the form, which counts as changed from its first input until it is saved. */
export function guarded(form) {
  form.addEventListener('input', () => form.toggleAttribute('data-unsaved', true));
  return form;
}

export function markSaved(form) {
  form.removeAttribute('data-unsaved');
}

export function mayDiscard(element) {
  return !hasUnsaved(element) || confirm('Discard your changes?');
}

addEventListener('beforeunload', (event) => {
  if (hasUnsaved()) event.preventDefault();
});

// Builds a labelled control with its help and its error.

import { el, fill } from './dom.js';

/** `extra` stands below the control. */
export function field(key, label, control, { help, wide, extra } = {}) {
  const id = `field-${key}`;
  const error = el('p', { id: `${id}-error`, class: 'field-error', role: 'alert' });
  control.id = id;
  control.setAttribute('aria-describedby', `${id}-error ${id}-help`);
  const element = el('div', { class: wide ? 'field wide' : 'field' },
    el('label', { for: id }, label),
    control,
    extra,
    error,
    el('p', { id: `${id}-help`, class: 'help' }, help));

  function setError(message) {
    fill(error, message);
    control.ariaInvalid = message ? 'true' : null;
  }

  return { key, control, element, setError };
}

export function textInput(value, attributes = {}) {
  return el('input', { type: 'text', value, autocomplete: 'off', spellcheck: 'false', ...attributes });
}

/** Each option is a [value, label] pair. */
export function select(options, chosen, attributes = {}) {
  return el('select', attributes,
    options.map(([value, label]) => el('option', { value, selected: value === chosen }, label)));
}

/** A stored name cannot be changed: saving under another would make a copy. */
export function nameField(stored) {
  const input = textInput(stored?.name, { readonly: Boolean(stored), autofocus: !stored });
  return field('name', 'Name', input, { help: !stored && 'Lower case, with no spaces.' });
}

export function descriptionField(stored) {
  const input = el('textarea', { rows: 1 }, stored?.description);
  return field('description', 'Description', input, { wide: true });
}

export function clearErrors(fields) {
  fields.forEach((each) => each.setError(null));
}

/** Puts the error beside the first field that it names. Returns false if none is shown. */
export function showBesideField(fields, error) {
  const culprit = (error.fields ?? [])
    .map((key) => fields.find((each) => each.key === key && !each.element.hidden))
    .find(Boolean);
  if (!culprit) {
    return false;
  }
  culprit.setError(error.message);
  culprit.element.closest('details')?.setAttribute('open', '');
  culprit.control.focus();
  culprit.element.scrollIntoView({ block: 'nearest' });
  return true;
}

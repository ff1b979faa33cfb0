// Turns the settings that a message advises into buttons.

import { button, el } from './dom.js';

/** This matches a sentence's "set a=1", and any " and b='x'" that follows it. */
const ADVICE = /\b(?:[Ss]et|or|such as)(?: only)? (\w+=(?:'.+?'|[\w-]+)(?: and \w+=(?:'.+?'|[\w-]+))*)/g;
const ASSIGNMENT = /(\w+)=(?:'(.+?)'|([\w-]+))/g;

/** Returns a button for each piece of advice that the fields can take. `then` runs once they have. */
export function adviceButtons(message, fields, then) {
  const pieces = new Set([...message.matchAll(ADVICE)].map(([, piece]) => piece));
  const buttons = [...pieces].map((piece) => {
    const changes = [...piece.matchAll(ASSIGNMENT)].map(([, key, quoted, plain]) =>
      ({ control: fields.find((each) => each.key === key)?.control, value: quoted ?? plain }));
    return changes.every(({ control }) => control) && changes.some(({ control, value }) => control.value !== value)
      && button(`Set ${piece}`, () => {
        changes.forEach(apply);
        then();
      });
  }).filter(Boolean);
  return buttons.length > 0 && el('div', { class: 'row advice' }, buttons);
}

function apply({ control, value }) {
  control.value = value;
  control.closest('details')?.setAttribute('open', '');
  control.dispatchEvent(new Event('input', { bubbles: true }));
}

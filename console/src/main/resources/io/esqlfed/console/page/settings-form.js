// Builds the fields for a list of setting declarations, as the server describes them.

import { el } from './dom.js';
import { field, select, textInput } from './fields.js';

const EMPTY_TEXT = '""';
const EMPTY_LIST = '[]';

export function settingsForm(declarations, stored = {}) {
  const fields = declarations.map((declaration) =>
    (declaration.kind === 'secret' ? secretField : settingField)(declaration, stored[declaration.key]));
  const group = (advanced) => el('div', { class: 'fields' },
    fields.filter((each) => each.declaration.advanced === advanced).map((each) => each.element));
  const advancedInUse = fields.some((each) => each.declaration.advanced && each.value() !== undefined);

  return {
    fields,
    element: el('div', { class: 'stack' },
      group(false),
      el('details', { open: advancedInUse }, el('summary', {}, 'Advanced settings'), group(true))),

    /** Hides the fields that `applies(declaration, isSet)` rejects, which leaves their values out. */
    showOnly(applies) {
      for (const each of fields) {
        each.element.hidden = !applies(each.declaration, each.value() !== undefined);
      }
    },

    values: () => Object.fromEntries(
      fields.filter((each) => !each.element.hidden).map((each) => [each.key, each.value()])),
  };
}

function settingField(declaration, stored) {
  const control = controlFor(declaration, stored);
  const initialText = control.value;
  return {
    ...field(declaration.key, el('code', {}, declaration.key), control, {
      help: helpFor(declaration),
      wide: declaration.kind === 'list',
    }),
    declaration,
    // An untouched field gives back exactly what was stored, however it had to be shown.
    value: () => (control.value === initialText ? stored : valueOf(declaration, control.value)),
  };
}

/** The field starts empty, so that nothing pasted joins the stand-in for a stored secret. */
function secretField(declaration, stored) {
  const { key } = declaration;
  const control = textInput('', {
    type: 'password', autocomplete: 'new-password', placeholder: stored && 'Stored; type to replace it',
  });
  const removes = el('input', { type: 'checkbox', 'aria-label': `Remove ${key}`, onchange: () => {
    control.value = '';
    control.disabled = removes.checked;
  } });
  return {
    ...field(key, el('code', {}, key), control, {
      help: helpFor(declaration),
      extra: stored && el('label', { class: 'row help' }, removes, 'Remove the stored value'),
    }),
    declaration,
    // A secret that is merely left out would be kept.
    value: () => (removes.checked ? null : control.value || stored),
  };
}

function controlFor({ kind, choices, default: fallback }, stored) {
  switch (kind) {
    case 'boolean':
    case 'choice': {
      const words = kind === 'boolean' ? ['true', 'false'] : choices;
      const options = [['', fallback ? `${fallback} (default)` : 'unset'], ...words.map((word) => [word, word])];
      return select(options, String(stored ?? '').toLowerCase());
    }
    case 'list':
      return el('textarea', { rows: 2, class: 'code', placeholder: fallback }, listText(stored));
    default:
      return textInput(stored === '' ? EMPTY_TEXT : lineText(stored), { placeholder: fallback });
  }
}

function lineText(stored) {
  return Array.isArray(stored) ? JSON.stringify(stored) : stored?.toString().replaceAll('\t', '\\t');
}

function listText(stored) {
  return Array.isArray(stored) ? stored.join('\n') || EMPTY_LIST : stored;
}

function helpFor({ kind, help: meaning, when_unset: whenUnset, takes_empty: takesEmpty }) {
  const help = whenUnset ? `${meaning} While this is unset, ${whenUnset}.` : meaning;
  if (kind === 'list') {
    return `${help} One a line, or ${EMPTY_LIST} for none.`;
  }
  return takesEmpty ? `${help} Write ${EMPTY_TEXT} for empty text.` : help;
}

/** A blank field is an unset setting. The server reads numbers and booleans from text. */
function valueOf({ kind, takes_empty: takesEmpty }, text) {
  if (text === '') {
    return undefined;
  }
  if (kind === 'list') {
    return text.trim() === EMPTY_LIST ? [] : text.split('\n').filter((line) => line.trim());
  }
  return takesEmpty && text === EMPTY_TEXT ? '' : text;
}

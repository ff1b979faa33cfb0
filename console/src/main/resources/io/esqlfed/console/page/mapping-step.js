// Renames and retypes columns. Only those that are changed are declared, unless all are pinned.

import { ApiError } from './api.js';
import { button, el, emptyState, fill, notice, table } from './dom.js';
import { textInput } from './fields.js';

/** A column is its name and its declaration, such as {name, type, path}; its source is what the files call it. */
const sourceOf = (column) => [column.path ?? column.name].flat()[0];

/** A header may repeat a name. Its later columns get keys of their own, and are declared only along with the first. */
const REPEAT = '\0';
const firstOf = (key) => key.split(REPEAT)[0];

function byKey(columns) {
  const keyed = new Map();
  for (const column of columns) {
    let key = sourceOf(column);
    while (keyed.has(key)) key += REPEAT;
    keyed.set(key, column);
  }
  return keyed;
}

export function mappingStep(stored, types) {
  /** Holds the declared columns by key, in their order. */
  const declared = byKey(stored?.columns ?? []);
  /** Holds, by key, what previews showed of a column while it was not declared. */
  const inferred = new Map();
  let previewed = new Map();
  /** These headers belong to files with backslash escapes. A pinned schema inspects no file, so it keeps them. */
  let escapedHeaders = stored?.mappings?.escaped_headers;

  const pinned = el('input', { type: 'checkbox', checked: stored?.mappings?.dynamic === false, onchange: pinAll });
  const problem = notice('error');
  const body = el('div');

  /** Returns the keys of the last preview, and then the other declared ones. */
  const keys = () => [...new Set([...previewed.keys(), ...declared.keys()])];
  const sources = () => keys().filter((key) => key === firstOf(key));
  const current = (key) => declared.get(key) ?? inferred.get(key);

  function pinAll() {
    if (pinned.checked) {
      const columns = keys().filter((key) => declared.has(key) || !previewed.get(key).partition).map((key) => [key, current(key)]);
      declared.clear();
      columns.filter(([, column]) => column).forEach(([key, column]) => declared.set(key, column));
    }
    render();
  }

  function forget(source) {
    for (const key of keys().filter((each) => firstOf(each) === source)) {
      declared.delete(key);
      if (!inferred.has(key)) previewed.delete(key);
    }
    render();
    pinned.dispatchEvent(new Event('input', { bubbles: true }));
    pinned.focus();
  }

  function row(source) {
    const column = current(source);
    const partition = previewed.get(source)?.partition;
    const input = (part, attributes) => textInput(column[part], {
      'aria-label': `${part} of ${source}`, form: 'definition', oninput: declare, ...attributes,
    });
    const name = input('name', { readonly: partition });
    const type = input('type', { list: 'types' });
    const format = input('format', { placeholder: 'ISO 8601' });
    const reset = button(pinned.checked ? 'Remove' : 'Reset', () => forget(source), { class: 'quiet' });

    function showWhatApplies() {
      format.hidden = !/date|timestamp/i.test(type.value);
      reset.hidden = !declared.has(source);
    }

    function declare() {
      showWhatApplies();
      declared.set(source, {
        ...column,
        name: name.value,
        type: type.value,
        path: Array.isArray(column.path) || (name.value === source && column.name === source) ? column.path : source,
        format: (!format.hidden && format.value) || undefined,
      });
      reset.hidden = false;
    }

    showWhatApplies();
    const note = partition ? 'folder' : pinned.checked && !declared.has(source) && 'left out';
    return [
      [el('code', {}, source), ' ', note && el('span', { class: 'badge' }, note)],
      name, type, format, reset,
    ];
  }

  function render() {
    const headings = ['In the files', 'Name', 'Type', 'Date format', el('span', { class: 'unseen' }, 'Actions')];
    fill(body, sources().length > 0
      ? table('mapping', headings, sources().map(row))
      : emptyState('No columns yet', 'Preview the files, then rename or retype their columns here.'));
  }

  render();
  return {
    element: el('div', {},
      el('label', { class: 'row mapping-note' },
        pinned, 'Pin the schema', el('span', { class: 'muted' }, 'Read only these columns, and infer nothing.')),
      problem,
      body,
      el('datalist', { id: 'types' }, types.map((value) => el('option', { value })))),

    showColumns(columns, escaped) {
      escapedHeaders = escaped ?? undefined;
      previewed = byKey(columns.flatMap((column) => column.fields ?? [column]).filter((column) => column.type));
      for (const [key, { name, type, path, format, notation }] of previewed) {
        if (!declared.has(key)) inferred.set(key, { name, type, path, format, notation });
      }
      render();
    },

    showError: (message) => fill(problem, message),

    value() {
      fill(problem);
      const properties = new Map();
      for (const { name, ...declaration } of declared.values()) {
        if (properties.has(name)) {
          throw new ApiError(`Two columns are named ${name}.`, { fields: ['mappings'] });
        }
        properties.set(name, declaration);
      }
      const whole = { positional: stored?.mappings?.positional, escaped_headers: escapedHeaders };
      return { dynamic: !pinned.checked, ...(pinned.checked && whole), properties };
    },
  };
}

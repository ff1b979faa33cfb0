// Renames and retypes columns. Only those that are changed are declared, unless all are pinned.

import { ApiError } from './api.js';
import { button, el, emptyState, fill, notice, table } from './dom.js';
import { textInput } from './fields.js';

/** A column is its name and its declaration, such as {name, type, path}; its source is what the files call it. */
const sourceOf = (column) => column.path ?? column.name;

export function mappingStep(stored, types) {
  /** By source, in declared order. */
  const declared = new Map((stored?.columns ?? []).map((column) => [sourceOf(column), column]));
  /** By source: what previews showed of a column while it was not declared. */
  const inferred = new Map();
  let previewed = [];
  /** The headers whose files proved backslash escapes. A pinned schema inspects no file, so it keeps them. */
  let escapedHeaders = stored?.mappings?.escaped_headers;

  const pinned = el('input', { type: 'checkbox', checked: stored?.mappings?.dynamic === false, onchange: pinAll });
  const problem = notice('error');
  const body = el('div');

  /** Every source on show: those of the last preview, and then the other declared ones. */
  const sources = () => [...new Set([...previewed.map(sourceOf), ...declared.keys()])];
  const previewOf = (source) => previewed.find((column) => sourceOf(column) === source);
  const current = (source) => declared.get(source) ?? inferred.get(source);

  function pinAll() {
    if (pinned.checked) {
      const columns = sources().filter((source) => declared.has(source) || !previewOf(source).partition).map(current);
      declared.clear();
      columns.filter(Boolean).forEach((column) => declared.set(sourceOf(column), column));
    }
    render();
  }

  function forget(source) {
    declared.delete(source);
    if (!inferred.has(source)) {
      previewed = previewed.filter((column) => sourceOf(column) !== source);
    }
    render();
    pinned.dispatchEvent(new Event('input', { bubbles: true }));
    pinned.focus();
  }

  function row(source) {
    const column = current(source);
    const partition = previewOf(source)?.partition;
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
        path: name.value === source && column.name === source ? column.path : source,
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
      previewed = columns.filter((column) => column.type);
      for (const column of previewed.filter((each) => !declared.has(sourceOf(each)))) {
        const { name, type, path, format, notation } = column;
        inferred.set(sourceOf(column), { name, type, path, format, notation });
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

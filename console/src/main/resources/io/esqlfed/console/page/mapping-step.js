// Draws the Columns tab, where columns are renamed and retyped.

import { button, el, emptyState, fill, notice, table } from './dom.js';
import { textInput } from './fields.js';

const HEADINGS = ['In the files', 'Name', 'Type', 'Date format'];

/** `preview()` previews the form, and resolves to whether that worked. */
export function mappingStep(declarations, types, preview) {
  const pinned = el('input', { type: 'checkbox', onchange: () => { toggling = togglePin(); } });
  const problem = notice('error');
  const body = el('div');
  let toggling = Promise.resolve(true);

  /** Only a preview of the form as it is now shows every column that a pin must keep. */
  async function togglePin() {
    const isWanted = pinned.checked;
    if (!isWanted) {
      declarations.unpin();
    } else if (await preview()) {
      declarations.pin();
    }
    render();
    pinned.focus();
    toggling = Promise.resolve(true);
    return isWanted === declarations.isPinned;
  }

  function changeAndRender(change) {
    change();
    render();
    pinned.dispatchEvent(new Event('input', { bubbles: true }));
    pinned.focus();
  }

  function row({ source, column, isDeclared, isPartition, inferredType }) {
    const input = (part, attributes) => textInput(column[part], {
      'aria-label': `${part} of ${source}`, form: 'definition', oninput: declare, ...attributes,
    });
    const name = input('name', { readonly: isPartition });
    const type = input('type', { list: 'types' });
    const format = input('format', { placeholder: 'ISO 8601' });
    const action = declarations.isPinned ? 'Remove' : 'Reset';
    const reset = button(action, () => changeAndRender(() => declarations.forget(source)),
      { class: 'quiet', hidden: !isDeclared, 'aria-label': `${action} ${source}` });
    const inferred = button(`Use ${inferredType}, as inferred`, () => changeAndRender(() => {
      type.value = inferredType;
      declare();
    }), { class: 'quiet hint' });

    function showWhatApplies() {
      format.hidden = !/date|timestamp/i.test(type.value);
      inferred.hidden = !inferredType || inferredType === type.value;
    }

    function declare() {
      showWhatApplies();
      declarations.declare(source, { name: name.value, type: type.value, format: (!format.hidden && format.value) || undefined });
      reset.hidden = false;
    }

    showWhatApplies();
    const note = isPartition ? 'folder' : declarations.isPinned && !isDeclared && 'left out';
    return [
      [el('code', {}, source), ' ', note && el('span', { class: 'badge' }, note)],
      name, [type, inferred], format, reset,
    ];
  }

  function render() {
    const columns = declarations.list();
    pinned.checked = declarations.isPinned;
    fill(body, columns.length > 0
      ? table('mapping', [...HEADINGS, el('span', { class: 'unseen' }, 'Actions')], columns.map(row))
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
    render,
    /** Waits for a pin that is under way, and resolves to false if it fails. */
    pinSettled: () => toggling,
    showError: (message) => fill(problem, message),
  };
}

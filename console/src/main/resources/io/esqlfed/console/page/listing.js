// Builds the titled, searchable table that both tabs share.

import { counted, el, emptyState, fill, table } from './dom.js';

/** Holds each list's search and filter by its title, for when it is drawn again. */
const remembered = new Map();

/**
 * `searchText(item)` is what the search box looks in, and `cells(item)` ends with the row's
 * actions. The optional `filter` is a control and its test.
 */
export function listing({
  title, intro, noun, add, items, isRestricted, notices, headings, cells, searchText, filter,
}) {
  // A text field's change event comes as it loses the focus, and a new table then would swallow the click.
  const search = el('input', { type: 'search', placeholder: 'Search', 'aria-label': `Search ${noun}s`, oninput: update });
  const count = el('span', { class: 'muted', role: 'status' });
  const results = el('div');

  function update() {
    remembered.set(title, { text: search.value, choice: filter?.control.value });
    const words = search.value.toLowerCase().split(/\s+/);
    const shown = items
      .filter((item) => filter?.accepts(item) ?? true)
      .filter((item) => words.every((word) => searchText(item).toLowerCase().includes(word)));
    fill(count, shown.length < items.length && `${shown.length} of `, counted(items.length, noun));
    fill(results, shown.length > 0
      ? table('listing', [...headings, el('span', { class: 'unseen' }, 'Actions')], shown.map(cells))
      : nothingShown());
  }

  function nothingShown() {
    if (items.length > 0) {
      return emptyState('Nothing matches', 'Try fewer words.');
    }
    return isRestricted
      ? emptyState(`No ${noun}s to show`, 'There are none that this key may see.')
      : emptyState(`No ${noun}s yet`, `Add a ${noun}, and it will be listed here.`);
  }

  const { text = '', choice } = remembered.get(title) ?? {};
  search.value = text;
  if ([...filter?.control.options ?? []].some((option) => option.value === choice)) {
    filter.control.value = choice;
  }
  filter?.control.addEventListener('change', update);
  update();
  return el('div', { class: 'stack' },
    el('div', { class: 'row spread' },
      el('div', {}, el('h1', { tabindex: -1 }, title), el('p', { class: 'muted' }, intro)),
      add),
    notices,
    el('div', { class: 'card' },
      el('div', { class: 'row toolbar' }, search, filter?.control, count),
      results));
}

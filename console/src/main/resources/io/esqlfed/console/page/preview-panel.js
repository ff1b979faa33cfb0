// Runs a preview, and holds the tabs that show it.

import { preview } from './api.js';
import { button, el, emptyState, fill, notice } from './dom.js';
import {
  filesView, lossesText, rowsView, summaryText, warningCount, warningsView,
} from './preview-views.js';
import { tabs } from './tabs.js';

export function previewPanel(mapping, limitSeconds) {
  const summary = el('p', { class: 'muted', role: 'status' });
  const stale = el('span', { class: 'badge', hidden: true }, 'Changed since this preview');
  const progress = el('div');
  /** This stands above the tabs, so that each of them shows it. */
  const messages = el('div', { class: 'messages' });
  const parts = tabs('Preview', ['Rows', 'Columns', 'Files', 'Warnings']);
  let running;
  let isChanged = true;

  /** Also stops a preview that is running. */
  function clear(text = 'Preview reads the files as a query would. It saves nothing.') {
    running?.abort();
    fill(summary);
    fill(messages);
    markStale();
    for (const name of ['Rows', 'Files', 'Warnings']) {
      fill(parts[name].tab, name);
      fill(parts[name].panel, emptyState('Nothing to show yet', text));
    }
  }

  function markStale() {
    isChanged = true;
    stale.hidden = summary.textContent === '';
  }

  function show(result) {
    const warnings = warningCount(result);
    fill(summary, summaryText(result));
    stale.hidden = !isChanged;
    fill(messages, notice('warning', lossesText(result)));
    fill(parts.Rows.panel, rowsView(result));
    fill(parts.Files.panel, filesView(result));
    fill(parts.Warnings.tab, 'Warnings ', warnings > 0 && el('span', { class: 'badge accent' }, warnings));
    fill(parts.Warnings.panel, warningsView(result));
  }

  /** Returns the result, or nothing if the run was stopped or replaced. A failure is thrown. */
  async function run(dataset) {
    running?.abort();
    const request = new AbortController();
    running = request;
    isChanged = false;
    fill(messages);
    fill(progress, waiting(limitSeconds, () => request.abort()));
    parts.element.hidden = true;
    reveal();
    const outcome = await preview(dataset, request.signal).then((result) => ({ result }), (error) => ({ error }));
    if (running !== request) {
      return undefined;
    }
    fill(progress);
    parts.element.hidden = false;
    if (request.signal.aborted) {
      markStale();
      return undefined;
    }
    if (outcome.error) {
      clear('Correct the definition, and preview again.');
      throw outcome.error;
    }
    show(outcome.result);
    return outcome.result;
  }

  /** On a narrow screen the panel is below the form. */
  function reveal() {
    element.scrollIntoView({ block: 'nearest' });
  }

  function showBesideColumns(error) {
    const isAboutColumns = error.fields?.[0] === 'mappings';
    if (isAboutColumns) {
      parts.choose('Columns');
      mapping.showError(error.message);
      reveal();
    }
    return isAboutColumns;
  }

  const element = el('section', { class: 'card preview', oninput: markStale },
    el('header', { class: 'row spread' },
      el('div', { class: 'row spread' }, el('h2', {}, 'Preview'), summary),
      el('div', { class: 'row' }, stale, el('button', { form: 'definition' }, 'Preview'))),
    messages,
    progress,
    parts.element);
  clear();
  fill(parts.Columns.panel, mapping.element);
  return {
    element,
    run,
    clear,
    markStale,
    reveal,
    showBesideColumns,
    isStale: () => isChanged,
    addMessages: (...content) => fill(messages, [...messages.children], content),
  };
}

function waiting(limitSeconds, cancel) {
  return el('div', { class: 'empty', role: 'status' },
    el('progress', { 'aria-label': 'Preview in progress' }),
    el('h2', {}, 'Listing and reading the files'),
    el('p', { class: 'muted' }, `A preview stops after ${limitSeconds} seconds.`),
    button('Cancel', cancel));
}

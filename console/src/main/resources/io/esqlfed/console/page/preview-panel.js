// Runs a preview, and shows its rows, columns, files and warnings.

import { preview } from './api.js';
import { button, counted, el, emptyState, fill, notice, table } from './dom.js';
import { tabs } from './tabs.js';

export function previewPanel(mapping, limitSeconds) {
  const summary = el('p', { class: 'muted', role: 'status' });
  const stale = el('span', { class: 'badge', hidden: true }, 'Changed since this preview');
  const progress = el('div');
  const problem = notice('error');
  const parts = tabs('Preview', ['Rows', 'Columns', 'Files', 'Warnings']);
  let running;

  function clear(text) {
    fill(summary);
    stale.hidden = true;
    for (const name of ['Rows', 'Files', 'Warnings']) {
      fill(parts[name].tab, name);
      fill(parts[name].panel, emptyState('Nothing to show yet', text));
    }
  }

  function markStale() {
    stale.hidden = summary.textContent === '';
  }

  function show(result) {
    const { files, columns, warnings, escaped_headers: escapedHeaders } = result;
    fill(summary, [counted(result.file_count, `${result.format} file`), size(result.bytes),
      counted(columns.length, 'column')].join(' · '));
    stale.hidden = true;
    fill(parts.Rows.panel, result.rows_error ? notice('error', result.rows_error) : rowsTable(result));
    fill(parts.Files.panel, filesTable(files), result.file_count > files.length
      && el('p', { class: 'mapping-note muted' }, `Only the first ${files.length} are listed.`));
    fill(parts.Warnings.tab, 'Warnings ', warnings.length > 0 && el('span', { class: 'badge accent' }, warnings.length));
    fill(parts.Warnings.panel, warnings.length > 0
      ? warnings.map((warning) => notice('warning', warning.message))
      : emptyState('No warnings', 'Listing and inference met nothing unusual.'));
    mapping.showColumns(columns, escapedHeaders);
  }

  /** Returns nothing if it failed or a later run replaced it. `placeError` may show the error instead. */
  async function run(definition, placeError) {
    running?.abort();
    const request = new AbortController();
    running = request;
    fill(problem);
    fill(progress, waiting(limitSeconds, () => request.abort()));
    parts.element.hidden = true;
    const outcome = await Promise.resolve()
      .then(() => preview(definition(), request.signal))
      .then((result) => ({ result }), (error) => ({ error }));
    if (running !== request) {
      return undefined;
    }
    fill(progress);
    parts.element.hidden = false;
    if (outcome.result) {
      show(outcome.result);
    } else if (!request.signal.aborted) {
      clear('Correct the definition, and preview again.');
      fill(problem, !placeError(outcome.error) && outcome.error.message);
    }
    return outcome.result;
  }

  function showBesideColumns(error) {
    const isAboutColumns = error.fields?.[0] === 'mappings';
    if (isAboutColumns) {
      parts.choose('Columns');
      mapping.showError(error.message);
    }
    return isAboutColumns;
  }

  clear('Preview reads the files as a query would. It saves nothing.');
  fill(parts.Columns.panel, mapping.element);
  const element = el('section', { class: 'card preview', oninput: markStale },
    el('header', { class: 'row spread' },
      el('div', { class: 'row spread' }, el('h2', {}, 'Preview'), summary),
      el('div', { class: 'row' }, stale, el('button', { form: 'definition' }, 'Preview'))),
    problem,
    progress,
    parts.element);
  return { element, run, markStale, showBesideColumns };
}

function waiting(limitSeconds, cancel) {
  return el('div', { class: 'empty', role: 'status' },
    el('progress', { 'aria-label': 'Preview in progress' }),
    el('h2', {}, 'Listing and reading the files'),
    el('p', { class: 'muted' }, `A preview stops after ${limitSeconds} seconds.`),
    button('Cancel', cancel));
}

function rowsTable({ columns, rows }) {
  if (rows.length === 0) {
    return emptyState('No rows', 'The files hold no records.');
  }
  const cell = (text) => (text === null ? el('span', { class: 'null' }, 'null') : el('span', { title: text }, text));
  return table('rows',
    columns.map((column) => [column.name, el('small', {}, column.spark_type)]),
    rows.map((row) => row.map(cell)));
}

function filesTable(files) {
  return table('files', ['Path', 'Size'], files.map((file) => [el('code', {}, file.path), size(file.size)]));
}

function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

// Shows the lines that query a stored dataset.

import { openDialog } from './dialogs.js';
import { button, el, fill } from './dom.js';

export function showSnippets(dataset, catalog) {
  const table = `fed.${sqlName(dataset.name)}`;
  const options = {
    catalog_location: catalog.location,
    ...(dataset.data_source !== 'default' && { catalog_key_file: catalog.key_file }),
    dataset: dataset.name,
  };
  const withoutPlugin = [
    'df = (spark.read.format("esqlfed")',
    ...Object.entries(options).map(([key, value]) => `    .option("${key}", ${pythonText(value)})`),
    '    .load())',
  ];
  openDialog(`Query ${dataset.name}`, ({ close }) => [
    snippet('SQL', `SELECT * FROM ${table} LIMIT 10;`),
    snippet('PySpark', `df = spark.table(${pythonText(table)})`),
    snippet('Spark settings for both', [
      'spark.sql.catalog.fed           io.esqlfed.catalog.EsqlfedCatalog',
      `spark.sql.catalog.fed.location  ${catalog.location}`,
      `spark.sql.catalog.fed.key_file  ${catalog.key_file}`,
    ].join('\n')),
    snippet('PySpark with no catalog plugin', withoutPlugin.join('\n')),
    el('div', { class: 'row actions' }, button('Close', close)),
  ]);
}

function sqlName(name) {
  return /^[a-z][a-z0-9_]*$/.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
}

/** Every escape that JSON writes means the same in Python. */
const pythonText = JSON.stringify;

function snippet(title, text) {
  async function copy({ target }) {
    await navigator.clipboard.writeText(text);
    fill(target, 'Copied');
  }

  // Browsers offer the clipboard only over HTTPS and on loopback.
  return el('section', { class: 'snippet' },
    el('div', { class: 'row spread' },
      el('h3', {}, title),
      navigator.clipboard && button('Copy', copy, { class: 'quiet', 'aria-label': `Copy ${title}` })),
    el('pre', {}, text));
}

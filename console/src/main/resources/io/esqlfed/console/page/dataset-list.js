// Draws the Datasets tab.

import { deleteButton, unreadableNotices } from './deleting.js';
import { button, el } from './dom.js';
import { select } from './fields.js';
import { listing } from './listing.js';
import { showSnippets } from './snippets.js';

export function datasetList({ catalog, refresh }) {
  const sourceNames = [...new Set([...catalog.usable_sources, ...catalog.datasets.map((each) => each.data_source)])];
  const source = select([['', 'All data sources'], ...sourceNames.map((name) => [name, name])], '', {
    'aria-label': 'Filter by data source',
  });
  const typeOf = (dataset) => (dataset.data_source === 'default' ? 'cluster' : 's3');

  function cells(dataset) {
    const { name } = dataset;
    const href = `#/datasets/edit/${encodeURIComponent(name)}`;
    return [
      name,
      dataset.data_source,
      [
        el('span', { class: 'badge' }, typeOf(dataset)),
        ' ',
        dataset.format && el('span', { class: 'badge accent' }, dataset.format),
      ],
      el('code', {}, dataset.resource),
      el('span', { class: 'muted' }, dataset.description),
      [
        button('Query', () => showSnippets(dataset, catalog), { class: 'quiet', 'aria-label': `Query ${name}` }),
        el('a', { href, class: 'button quiet', 'aria-label': `Edit ${name}` }, 'Edit'),
        deleteButton('dataset', dataset, 'Queries that name it will fail. Its files are not touched.', refresh),
      ],
    ];
  }

  return listing({
    title: 'Datasets',
    intro: 'Named sets of files that Spark queries in place.',
    noun: 'dataset',
    add: el('a', { href: '#/datasets/add', class: 'button primary' }, 'Add dataset'),
    items: catalog.datasets,
    isRestricted: catalog.is_restricted,
    notices: unreadableNotices('dataset', catalog.unreadable_datasets, refresh),
    headings: ['Name', 'Data source', 'Type', 'Resource', 'Description'],
    cells,
    searchText: (dataset) =>
      [dataset.name, dataset.data_source, dataset.format, dataset.resource, dataset.description].join(' '),
    filter: { control: source, accepts: (dataset) => ['', dataset.data_source].includes(source.value) },
  });
}

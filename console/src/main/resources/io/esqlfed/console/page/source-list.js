// Draws the Data sources tab.

import { deleteButton, unreadableNotices } from './deleting.js';
import { button, counted, el } from './dom.js';
import { listing } from './listing.js';
import { editSource } from './source-editor.js';

export function sourceList(context) {
  const { catalog, refresh } = context;

  function cells(source) {
    const { name } = source;
    const users = catalog.datasets.filter((dataset) => dataset.data_source === name);
    return [
      name,
      el('span', { class: 'badge' }, source.type),
      el('code', {}, source.settings.endpoint ?? 'Amazon S3'),
      counted(users.length, 'dataset'),
      el('span', { class: 'muted' }, source.description),
      [
        button('Edit', () => editSource(context, source), { class: 'quiet', 'aria-label': `Edit ${name}` }),
        deleteButton('data_source', source, 'Its stored credentials are deleted with it.', refresh),
      ],
    ];
  }

  return listing({
    title: 'Data sources',
    intro: 'How to reach a store. A dataset on the source named default uses the cluster’s own access.',
    noun: 'data source',
    add: button('Add data source', () => editSource(context), { class: 'primary' }),
    items: catalog.data_sources,
    isRestricted: catalog.is_restricted,
    notices: unreadableNotices('data_source', catalog.unreadable_data_sources, refresh),
    headings: ['Name', 'Type', 'Endpoint', 'Used by', 'Description'],
    cells,
    searchText: (source) => [source.name, source.settings.endpoint, source.description].join(' '),
  });
}

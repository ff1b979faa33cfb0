// Deletes a definition, after asking.

import { remove } from './api.js';
import { openDialog } from './dialogs.js';
import { button, el, fill, notice, toast } from './dom.js';

/** Returns a list row's Delete button, unless the definition may not be deleted. */
export function deleteButton(kind, definition, consequence, refresh) {
  const { name } = definition;
  const ask = () => openDialog(`Delete ${name}?`, ({ close, cancel, whileBusy }) => {
    const problem = notice('error');
    const progress = el('span', { class: 'muted', role: 'status' });

    async function proceed() {
      fill(problem);
      fill(progress, 'Deleting…');
      try {
        await whileBusy(() => remove(kind, definition));
        close();
        toast(`Deleted ${name}`);
      } catch (error) {
        fill(progress);
        fill(problem, error.message);
      }
      refresh();
    }

    return [
      el('p', {}, consequence),
      problem,
      el('div', { class: 'row actions' },
        progress,
        button('Cancel', cancel, { autofocus: true }),
        button('Delete', proceed, { class: 'danger' })),
    ];
  });
  return definition.may_delete && button('Delete', ask, { class: 'quiet removes', 'aria-label': `Delete ${name}` });
}

/** Returns a notice for each definition that cannot be read. */
export function unreadableNotices(kind, definitions, refresh) {
  return definitions.map((each) => el('div', { class: 'notice warning row spread' },
    each.reason,
    deleteButton(kind, each, 'Its damaged definition is deleted.', refresh)));
}

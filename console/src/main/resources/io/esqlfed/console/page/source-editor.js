// Opens the dialog that adds or edits a data source.

import { openDialog } from './dialogs.js';
import { button, el, fill, notice } from './dom.js';
import { clearErrors, descriptionField, field, nameField, select, showBesideField } from './fields.js';
import { saveDefinition } from './saving.js';
import { settingsForm } from './settings-form.js';

export function editSource({ forms, refresh }, stored) {
  const name = nameField(stored);
  const type = field('type', 'Type', select([['s3', 'S3, or a store like it']], 's3'));
  const description = descriptionField(stored);
  const settings = settingsForm(forms.data_source, stored?.settings);
  const fields = [name, type, description, ...settings.fields];
  const problem = notice('error');

  async function submit(event, close) {
    event.preventDefault();
    clearErrors(fields);
    fill(problem);
    const definition = {
      type: type.control.value,
      description: description.control.value || undefined,
      settings: settings.values(),
    };
    try {
      await saveDefinition('data_source', name.control.value, definition, { isNew: !stored });
      close();
      refresh();
    } catch (error) {
      if (!showBesideField(fields, error)) {
        fill(problem, error.message);
      }
    }
  }

  openDialog(stored ? `Edit ${stored.name}` : 'Add data source', (close) =>
    el('form', { class: 'stack', onsubmit: (event) => submit(event, close) },
      el('div', { class: 'fields' }, name.element, type.element, description.element),
      settings.element,
      problem,
      el('div', { class: 'row actions' },
        button('Cancel', close),
        el('button', { class: 'primary' }, 'Save data source'))));
}

// Opens the dialog that adds, edits or tests a data source.

import { testConnection } from './api.js';
import { openDialog } from './dialogs.js';
import { button, el, fill, notice } from './dom.js';
import {
  clearErrors, descriptionField, field, nameField, select, showBesideField, textInput,
} from './fields.js';
import { requireFreeName, saveDefinition } from './saving.js';
import { settingsForm } from './settings-form.js';
import { guarded } from './unsaved.js';

export function editSource({ catalog, forms, refresh }, stored) {
  const name = nameField(stored);
  const type = field('type', 'Type', select([['s3', 'S3, or a store like it']], 's3'));
  const description = descriptionField(stored);
  const settings = settingsForm(forms.data_source, stored?.settings);
  const resource = field('resource', 'Test with',
    textInput(catalog.datasets.find((each) => each.data_source === stored?.name)?.resource, {
      class: 'code',
      placeholder: 's3://bucket/folder/',
      // This field is no part of the definition.
      oninput: (event) => event.stopPropagation(),
      onkeydown: (event) => event.key === 'Enter' && test(event),
    }),
    { wide: true, help: 'A test lists this bucket or folder and reads one byte. It saves nothing.' });
  const fields = [name, type, description, ...settings.fields, resource];
  const outcome = el('div', { role: 'status' });
  let latestTest = 0;

  function definition() {
    return {
      type: type.control.value,
      description: description.control.value || undefined,
      settings: settings.values(),
    };
  }

  function clearOutcome() {
    latestTest += 1;
    clearErrors(fields);
    fill(outcome);
  }

  function showError(error) {
    fill(outcome, !showBesideField(fields, error) && notice('error', error.message));
  }

  async function test(event) {
    event.preventDefault();
    clearOutcome();
    const thisTest = latestTest;
    fill(outcome, el('p', { class: 'muted' }, 'Testing…'));
    try {
      const { status, message } = await testConnection(
        { name: name.control.value, resource: resource.control.value, ...definition() });
      if (thisTest === latestTest) fill(outcome, notice(status === 'success' ? 'success' : 'error', message));
    } catch (error) {
      if (thisTest === latestTest) showError(error);
    }
  }

  async function save() {
    if (!stored) await requireFreeName('data_source', name.control.value);
    await saveDefinition('data_source', name.control.value, definition(), stored);
  }

  openDialog(stored ? `Edit ${stored.name}` : 'Add data source', ({ close, cancel, whileBusy }) => {
    function submit(event) {
      event.preventDefault();
      clearOutcome();
      // After a failure too, since another person's change may be its cause.
      whileBusy(save).then(close, showError).then(refresh);
    }

    return guarded(el('form', { class: 'stack', onsubmit: submit, oninput: clearOutcome },
      el('div', { class: 'fields' }, name.element, type.element, description.element),
      settings.element,
      resource.element,
      outcome,
      el('div', { class: 'row actions' },
        button('Test connection', test, { class: 'apart' }),
        button('Cancel', cancel),
        el('button', { class: 'primary' }, 'Save data source'))));
  });
}

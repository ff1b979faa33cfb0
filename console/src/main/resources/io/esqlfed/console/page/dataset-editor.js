// Adds or edits a dataset, with its form beside its preview.

import { button, el, fill, notice } from './dom.js';
import {
  clearErrors, descriptionField, field, nameField, select, showBesideField, textInput,
} from './fields.js';
import { mappingStep } from './mapping-step.js';
import { previewPanel } from './preview-panel.js';
import { saveDefinition } from './saving.js';
import { settingsForm } from './settings-form.js';

export function datasetEditor({ catalog, forms }, stored) {
  const name = nameField(stored);
  const sourceNames = new Set(['default', ...catalog.data_sources.map((each) => each.name)]);
  const chosenSource = stored?.data_source ?? 'default';
  const source = field('data_source', 'Data source',
    select([...sourceNames.add(chosenSource)].map((each) => [each, each]), chosenSource));
  const resource = field('resource', 'Resource',
    textInput(stored?.resource, { class: 'code', placeholder: 's3://bucket/orders/**/*.csv.gz' }),
    { wide: true, help: 'A file, a folder or a pattern. Press Enter to preview it.' });
  const description = descriptionField(stored);
  const settings = settingsForm(forms.dataset, stored?.settings);
  const fields = [name, source, resource, description, ...settings.fields];
  const problem = notice('error');
  const mapping = mappingStep(stored, forms.types);
  const panel = previewPanel(mapping, forms.preview_seconds);

  const formatByExtension = new Map(Object.entries(forms.format_by_extension));
  /** Holds the files' format, if the last preview of this resource found it. */
  let found = { resource: stored?.resource, format: stored?.format };

  function format() {
    const chosen = settings.fields.find((each) => each.key === 'format').control.value;
    if (chosen && chosen !== 'auto') {
      return chosen;
    }
    const text = resource.control.value;
    const extension = /\.(\w+?)(\.(gz|gzip|zst|zstd))?$/.exec(text.toLowerCase())?.[1];
    return formatByExtension.get(extension) ?? (text === found.resource ? found.format : undefined);
  }

  /** Until the format is known, a format-specific setting shows only if it holds a value. */
  function showSettingsOfFormat() {
    const current = format();
    const formatCount = new Set(formatByExtension.values()).size;
    settings.showOnly(({ formats }, isSet) =>
      (current ? formats.includes(current) : isSet || formats.length === formatCount));
  }

  function definition() {
    clearErrors(fields);
    fill(problem);
    return {
      data_source: source.control.value,
      resource: resource.control.value,
      description: description.control.value || undefined,
      settings: settings.values(),
      mappings: mapping.value(),
    };
  }

  const placeError = (error) => panel.showBesideColumns(error) || showBesideField(fields, error);

  async function runPreview(event) {
    event.preventDefault();
    const result = await panel.run(definition, placeError);
    if (result) {
      found = { resource: resource.control.value, format: result.format };
      showSettingsOfFormat();
    }
  }

  async function save() {
    try {
      await saveDefinition('dataset', name.control.value, definition(), { isNew: !stored });
      location.hash = '#/datasets';
    } catch (error) {
      if (!placeError(error)) {
        fill(problem, error.message);
      }
    }
  }

  for (const decisive of fields.filter((each) => ['resource', 'format'].includes(each.key))) {
    decisive.control.addEventListener('input', showSettingsOfFormat);
    decisive.control.addEventListener('change', showSettingsOfFormat);
  }
  showSettingsOfFormat();
  return el('div', { class: 'stack' },
    el('div', { class: 'row spread' },
      el('h1', { tabindex: -1 }, stored ? `Edit ${stored.name}` : 'Add dataset'),
      el('div', { class: 'row' },
        el('a', { href: '#/datasets', class: 'button' }, 'Cancel'),
        button('Save dataset', save, { class: 'primary' }))),
    problem,
    el('div', { class: 'editor' },
      el('form', { id: 'definition', class: 'stack', onsubmit: runPreview, oninput: panel.markStale },
        el('div', { class: 'card padded fields' },
          [name, source, resource, description].map((each) => each.element)),
        el('section', { class: 'card padded stack' }, el('h2', {}, 'Settings'), settings.element)),
      panel.element));
}

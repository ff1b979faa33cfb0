// Adds or edits a dataset, with its form beside its preview.

import { adviceButtons } from './advice.js';
import { checkResource } from './api.js';
import { datasetForm } from './dataset-form.js';
import { Declarations } from './declarations.js';
import { askAnyway } from './dialogs.js';
import { button, el, fill, notice } from './dom.js';
import { clearErrors, showBesideField } from './fields.js';
import { mappingStep } from './mapping-step.js';
import { previewPanel } from './preview-panel.js';
import { requireFreeName, saveDefinition } from './saving.js';
import { guarded, markSaved } from './unsaved.js';
import { inPageWords } from './wording.js';

const TIMED_OUT = 504;

export function datasetEditor(context, stored) {
  const form = datasetForm(context, stored);
  const declarations = new Declarations(stored);
  const mapping = mappingStep(declarations, context.forms.types, runPreview);
  const panel = previewPanel(mapping, context.forms.preview_seconds);
  const problem = notice('error');
  const saveButton = button('Save dataset', save, { class: 'primary' });

  function clearMessages() {
    clearErrors(form.fields);
    fill(problem);
    mapping.showError();
  }

  const definition = () => ({ ...form.values(), mappings: declarations.toMappings() });
  const named = (dataset) => ({ name: form.name.control.value, ...dataset });
  const placeError = (error) => panel.showBesideColumns(error) || showBesideField(form.fields, error);

  function showFailure(message) {
    form.revealSettingsIn(message);
    panel.addMessages(notice('error', message), adviceButtons(message, form.fields, runPreview));
  }

  /** Returns what is wrong with the resource, if anything, and learns its format. */
  async function resourceProblem(dataset) {
    const check = await checkResource(named(dataset));
    form.learnFormat(dataset.resource, check.format);
    return check.problem && inPageWords(check.problem);
  }

  /** Resolves to whether the columns of the form as it is now were found. */
  async function runPreview() {
    let dataset;
    clearMessages();
    try {
      dataset = definition();
      const result = await panel.run(named(dataset));
      if (!result) return false;
      form.learnFormat(dataset.resource, result.format);
      if (declarations.takePreview(result)) return runPreview();
      mapping.render();
      if (result.rows_error) {
        showFailure(inPageWords(result.rows_error));
      } else {
        const reasons = result.problems.first.map((each) => each.reason).join('\n');
        panel.addMessages(adviceButtons(reasons, form.fields, runPreview));
      }
      // The settings of the format may have pushed the panel out of view.
      panel.reveal();
      return !panel.isStale();
    } catch (error) {
      if (!placeError(error)) {
        showFailure(error.message);
        markResource(dataset);
      }
      return false;
    }
  }

  /** The preview's own failure is shown already, so one of this check adds nothing. */
  async function markResource(dataset) {
    const message = await resourceProblem(dataset).catch(() => undefined);
    if (dataset.resource === form.resource.control.value) {
      form.resource.setError(message);
      panel.reveal();
    }
  }

  /** None of these forbids a save: files may come later, and Spark may be set to tell case apart. */
  async function doubtsAbout(dataset) {
    const aboutResource = await resourceProblem(dataset).catch((error) => {
      if (error.status !== TIMED_OUT) throw error;
      return 'The store did not answer in time, so the resource was not checked.';
    });
    form.resource.setError(aboutResource);
    const twins = declarations.caseTwins();
    const leftOut = form.leftOut();
    return [
      aboutResource,
      leftOut.length > 0 && `This format does not take these settings, so they are left out: ${leftOut.join(', ')}.`,
      twins && `The columns ${twins.join(' and ')} differ only in case. Queries will fail unless spark.sql.caseSensitive is true.`,
    ].filter(Boolean);
  }

  async function save() {
    const name = form.name.control.value;
    saveButton.disabled = true;
    try {
      if (!await mapping.pinSettled()) return;
      if (declarations.followsInference && panel.isStale()) await runPreview();
      clearMessages();
      if (!stored) await requireFreeName('dataset', name);
      const doubts = await doubtsAbout(definition());
      // The check has shown the format, which decides the settings that are kept.
      const dataset = definition();
      if (element.isConnected && (doubts.length === 0 || await askAnyway(`Save ${name}?`, doubts, 'Save anyway'))) {
        await saveDefinition('dataset', name, dataset, stored);
        markSaved(element);
        location.hash = '#/datasets';
      }
    } catch (error) {
      if (!placeError(error)) fill(problem, error.message);
    } finally {
      saveButton.disabled = false;
    }
  }

  /** A preview of other files must not pass for one of these. */
  function forgetPreview() {
    panel.clear();
    declarations.forgetPreview();
    mapping.render();
  }

  function submit(event) {
    event.preventDefault();
    runPreview();
  }

  [form.source, form.resource].forEach((each) => each.control.addEventListener('input', forgetPreview));
  const element = guarded(el('div', { class: 'stack' },
    el('div', { class: 'row spread' },
      el('h1', { tabindex: -1 }, stored ? `Edit ${stored.name}` : 'Add dataset'),
      el('div', { class: 'row' }, el('a', { href: '#/datasets', class: 'button' }, 'Cancel'), saveButton)),
    problem,
    el('div', { class: 'editor' },
      el('form', { id: 'definition', onsubmit: submit, oninput: panel.markStale }, form.element),
      panel.element)));
  return element;
}

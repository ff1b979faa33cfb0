// Draws the parts of a preview's result.

import { counted, el, emptyState, notice, table } from './dom.js';
import { inPageWords } from './wording.js';

export function summaryText({ file_count: fileCount, format, bytes, columns }) {
  return [counted(fileCount, `${format} file`), size(bytes), counted(columns.length, 'column')].join(' · ');
}

/** Says what a query would do with the bad data that was met, or nothing if there was none or it fails the read. */
export function lossesText({ problems, rows_error: rowsError }) {
  if (!problems?.count || rowsError) {
    return undefined;
  }
  const { dropped_rows: dropped, nulled_values: nulled, count } = problems;
  const losses = [
    dropped > 0 && `drops ${counted(dropped, 'row')}`,
    nulled > 0 && `reads ${counted(nulled, 'value')} as null`,
  ].filter(Boolean).join(' and ') || `meets ${counted(count, 'problem')}`;
  return `In ${checkedText(problems)}, a query ${losses}. The first reason: ${inPageWords(problems.first[0].reason)}`;
}

function checkedText({ checked_all: checkedAll, checked_records: records }) {
  return `${checkedAll ? 'the' : 'the first'} ${counted(records, 'record')}`;
}

function coverageNote({ problems }) {
  return problems && !problems.checked_all
    && el('p', { class: 'mapping-note muted' }, `Only ${checkedText(problems)} were checked. Later ones may be bad.`);
}

export function rowsView(result) {
  const { columns, rows, problems } = result;
  if (!rows) {
    return emptyState('No rows', 'The read failed, as the message above says.');
  }
  if (rows.length === 0) {
    return emptyState('No rows', problems.count > 0 ? 'Every record that was checked is dropped.' : 'The files hold no records.');
  }
  const cell = (text) => (text === null ? el('span', { class: 'null' }, 'null') : el('span', { title: text }, text));
  // Columns names a type as a mapping does. A struct has no such name.
  const heading = ({ name, type, spark_type: sparkType }) =>
    [name, el('small', { title: `In Spark: ${sparkType}` }, type ?? sparkType)];
  return [table('rows', columns.map(heading), rows.map((row) => row.map(cell))), coverageNote(result)];
}

export function filesView({ files, file_count: fileCount }) {
  return [
    table('files', ['Path', 'Size'], files.map((file) => [el('code', {}, file.path), size(file.size)])),
    fileCount > files.length && el('p', { class: 'mapping-note muted' }, `Only the first ${files.length} are listed.`),
  ];
}

export const warningCount = ({ warnings, problems }) => warnings.length + (problems?.count ?? 0);

export function warningsView(result) {
  const { warnings, problems } = result;
  if (warningCount(result) === 0) {
    return problems
      ? emptyState('No warnings', `Listing and inference met nothing unusual, and ${checkedText(problems)} can be read.`)
      : emptyState('No records were checked', 'The read failed, as the message above says.');
  }
  const cells = ({ file, line, column, reason, effect }) => [
    el('code', { title: file }, file.split('/').at(-1), line !== null && `, line ${line}`),
    column, inPageWords(reason), effect,
  ];
  return [
    warnings.map((warning) => notice('warning', inPageWords(warning.message))),
    problems?.count > 0 && table('problems', ['Place', 'Column', 'Reason', 'Effect'], problems.first.map(cells)),
    problems?.count > problems?.first.length
      && el('p', { class: 'mapping-note muted' }, `Only the first ${problems.first.length} of ${problems.count} are listed.`),
    coverageNote(result),
  ];
}

function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

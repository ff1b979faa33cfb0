// Calls the server. The key lives in the tab's session storage and travels only as a header.

import { inPageWords } from './wording.js';

const KEY = 'esqlfed.key';
const UNKNOWN_KEY = 401;

export class ApiError extends Error {
  /** `fields` names the inputs at fault, the likeliest first. */
  constructor(message, { type, status = 0, fields = [] } = {}) {
    super(message);
    this.type = type;
    this.status = status;
    this.fields = fields;
  }

  get isUnknownKey() {
    return this.status === UNKNOWN_KEY;
  }
}

export const hasKey = () => sessionStorage.getItem(KEY) !== null;
export const useKey = (key) => sessionStorage.setItem(KEY, key);
export const forgetKey = () => sessionStorage.removeItem(KEY);

let askForKey = async () => false;

/** `ask(problem)` resolves to whether a new key was given, with which the call is made again. */
export function whenKeyIsRefused(ask) {
  askForKey = ask;
}

/** These are what every view is drawn from. A refused key is the caller's to handle. */
export const loadPage = () => Promise.all([send('GET', '_esqlfed/catalog'), send('GET', '_esqlfed/forms')]);

export const loadCatalog = () => call('GET', '_esqlfed/catalog');
export const preview = (dataset, signal) => call('POST', '_esqlfed/preview', dataset, { signal });
export const checkResource = (dataset) => call('POST', '_esqlfed/resource', dataset);
export const testConnection = (source) => call('POST', '_query/data_source/_test', source);

/** A damaged definition has no version. */
export function remove(kind, { name, version }) {
  return call('DELETE', pathOf(kind, name), undefined, { headers: version && ifMatch(version) });
}

/** Replaces only that version, or with none only adds. */
export async function save(kind, name, definition, version) {
  // A browser resolves these before it sends the path.
  if (['', '.', '..'].includes(name)) {
    throw new ApiError('Give it a name.', { fields: ['name'] });
  }
  return call('PUT', pathOf(kind, name), definition, { headers: version ? ifMatch(version) : { 'If-None-Match': '*' } });
}

const ifMatch = (version) => ({ 'If-Match': `"${version}"` });
const pathOf = (kind, name) => `_query/${kind}/${encodeURIComponent(name)}`;

async function call(...request) {
  try {
    return await send(...request);
  } catch (error) {
    if (error.isUnknownKey && await askForKey(error.message)) {
      return call(...request);
    }
    throw error;
  }
}

async function send(method, path, body, { signal, headers } = {}) {
  const key = sessionStorage.getItem(KEY);
  if (!/^[!-~]+$/.test(key)) {
    throw new ApiError('A key has only ASCII letters, digits and punctuation. Look for a curly quote or a space in it.',
      { status: UNKNOWN_KEY });
  }
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method,
      signal,
      headers: { ...headers, Authorization: `ApiKey ${key}`, 'Content-Type': 'application/json' },
      body: body && toJson(body),
    });
    answer = JSON.parse(await response.text(), keepDigits);
  } catch {
    throw new ApiError('The server did not answer. Is esqlfed serve still running?');
  }
  if (!response.ok) {
    const { status } = response;
    const { reason, type, fields } = answer.error;
    throw new ApiError(status === UNKNOWN_KEY ? 'The server does not know that key.' : inPageWords(reason),
      { type, status, fields });
  }
  return answer;
}

/** An integer that JavaScript would round stays text, which the server also reads. */
function keepDigits(key, value, { source } = {}) {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? source ?? value : value;
}

/** Also writes a Map, in its own order: an object would move a column named 2026 to the front. */
function toJson(value) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    return JSON.stringify(value);
  }
  const members = (value instanceof Map ? [...value] : Object.entries(value))
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${toJson(member)}`);
  return `{${members.join(',')}}`;
}

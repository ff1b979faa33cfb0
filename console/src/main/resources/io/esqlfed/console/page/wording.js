// Rewords the server's messages, which speak of a definition's JSON, in the names of the form.

const REWORDINGS = [
  [/^mappings: dynamic is false, so properties must declare/, 'A pinned schema needs'],
  [/^mappings: (.)/, (whole, first) => first.toUpperCase()],
  [/ in mappings, with dynamic: false/g, ' under Columns, and pin the schema'],
  [/ in mappings\b/g, ' under Columns'],
];

export function inPageWords(message) {
  return REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
}

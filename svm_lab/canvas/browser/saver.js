// Hands the browser a file that Python has just made.

const saved = new Set();

/** @param {Component<{id: string, name: string, type: string, content: string}>} component */
export default function save({ data: { id, name, type, content } }) {
  if (saved.has(id)) return; // Streamlit may call again with the same data
  saved.add(id);
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(new Blob([bytes], { type })), download: name }).click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

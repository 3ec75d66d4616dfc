// Keeps a setting in the browser from one visit to the next, and hands it to a session that lacks it.

/** @param {Component<{name: string, text: string | null}>} component */
export default function keep({ data: { name, text }, setStateValue }) {
  const key = `svm-lab ${name}`;
  try {
    if (text !== null) localStorage.setItem(key, text);
    else if (localStorage.getItem(key)) setStateValue("kept", localStorage.getItem(key));
  } catch {} // a frame inside another site may have no storage
}

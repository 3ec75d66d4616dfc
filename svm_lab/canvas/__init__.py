"""The browser component, and `answers.answer`, the one function behind it."""

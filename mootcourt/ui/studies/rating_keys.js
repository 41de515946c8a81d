// Streamlit hears a button's shortcut on the document, unless a text box has the focus. This keeps
// a key from it where the key means something else.
if (!window.hasRatingKeys) {
  window.hasRatingKeys = true;
  const LONGEST_OPENING_MS = 5000;
  const commentBox = () => document.querySelector("[role=dialog] input[type=text]");
  let tabbedTo = null;
  // What is typed between the M key and the arrival of the comment box.
  let early = null;

  document.documentElement.addEventListener("keydown", (event) => {
    const moves = document.querySelector(".st-key-moves");
    if (!moves || event.ctrlKey || event.metaKey || event.altKey) return;
    const isCharacter = event.key.length === 1;
    if (event.key === "Escape") {
      early = null;
    } else if (document.querySelector("[role=dialog]")) {
      event.stopPropagation();
      if (isCharacter) commentBox()?.focus();
    } else if (early && Date.now() < early.until) {
      event.stopPropagation();
      event.preventDefault();
      if (isCharacter) early.text += event.key;
      if (event.key === "Backspace") early.text = early.text.slice(0, -1);
    } else if (event.key === "Enter") {
      // Enter presses a button that the user has moved to. After a click on an answer, it saves.
      if (event.target === tabbedTo || moves.contains(event.target)) event.stopPropagation();
    } else if (event.key === "m" && !event.target.matches("input")) {
      const hasComment = moves.querySelector("[class*=st-key-comment]");
      early = hasComment && { text: "", until: Date.now() + LONGEST_OPENING_MS };
    }
    tabbedTo = null;
  });
  document.addEventListener("keyup", (event) => {
    if (event.key === "Tab") tabbedTo = event.target;
  });

  let focused = null;
  new MutationObserver(() => {
    const box = commentBox();
    if (!box || box === focused) return;
    (focused = box).focus();
    box.setSelectionRange(box.value.length, box.value.length);
    if (early?.text) document.execCommand("insertText", false, early.text);
    early = null;
  }).observe(document.body, { childList: true, subtree: true });
}

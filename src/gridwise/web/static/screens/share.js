// A finished board as a link or an ID, to play again or to send.

import { byId, make } from "../lib/dom.js";

/** The command takes such a link too. @param {string} board A game ID. */
export const linkTo = (board) => `${location.origin}/play#${board}`;

/** Fills #share. @param {string} board */
export function showShare(board) {
  const field = make("input", { readOnly: true, value: linkTo(board) });
  const said = make("p", { className: "note" });
  said.setAttribute("role", "status");
  /** @param {string} what @param {string} text */
  const button = (what, text) => {
    const copy = make("button", { type: "button" }, `Copy ${what}`);
    copy.addEventListener("click", () => {
      field.value = text;
      field.select();
      // Not `navigator.clipboard`, which a classroom's plain HTTP does not have.
      const isCopied = document.execCommand("copy");
      said.textContent = isCopied ? `The ${what} is copied.` : `Copy the selected ${what}.`;
      if (isCopied) copy.focus();
    });
    return copy;
  };
  byId("share").replaceChildren(
    make("label", { className: "field" }, "To play it again or send it", field),
    make("div", { className: "actions" }, button("link", linkTo(board)), button("ID", board)),
    said,
  );
}
